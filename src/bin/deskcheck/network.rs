//! What every request of the command starts from.

use std::sync::Arc;

use ureq::config::{Config, ConfigBuilder};
use ureq::tls::TlsConfig;
use ureq::typestate::AgentScope;

pub fn config() -> ConfigBuilder<AgentScope> {
    #[expect(
        deprecated,
        reason = "ring has no post-quantum key exchange, which titles and links that are soon published do not need"
    )]
    let cryptography = Arc::new(rustls::crypto::ring::default_provider());
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(cryptography);
    Config::builder().tls_config(tls.build())
}

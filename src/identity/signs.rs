//! The signs for whose a path, mailbox, host, account or name is, each with its weight and reason.
//! Signs in the wording of a sentence stand with the code that reads it, in `mentions`.
//!
//! The weights in archives follow 81 real supplements. A user's path was nearly always the authors'
//! own when a program wrote it (34 of 35) or when it stood in three files (27 of 27). Headers and
//! addresses were mostly other people's.

use super::{LIKELY, SURE, Signs};

/// Each row is a sign, its weight, and its reason in words.
macro_rules! table {
    ($($sign:ident $weight:expr, $reason:literal;)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq)]
        pub enum Telltale { $($sign),* }

        impl Telltale {
            pub fn weight(self) -> i32 {
                match self { $(Telltale::$sign => $weight),* }
            }

            pub fn reason(self) -> &'static str {
                match self { $(Telltale::$sign => $reason),* }
            }
        }
    };
}

table! {
    // What a thing is.
    HomeFolder          LIKELY,     "a folder in a home";
    HomeOrWebPage       LIKELY - 2, "a folder in a home, or a web site's page";
    CloudDrive          SURE,       "a named cloud drive";
    SharedDiskFolder    LIKELY,     "a folder of a shared disk that is shaped like an account";
    BelowSharedAccount  1,          "a folder below an account that names nobody";
    Login               LIKELY,     "a user at a machine";
    LoginHost           LIKELY,     "a machine that is logged in to";
    NodeName            3,          "the name of a machine";
    RecordedHost        1,          "a host in a run's record";
    EventFileHost       0,          "the machine in an event file's name";
    OwnEventFileHost    3,          "an institution's or a person's machine in an event file's name";
    Bucket              1,          "a storage bucket";
    OwnRunLogger        LIKELY,     "a run logger on an organisation's own host";
    Mailbox             1,          "a mail address";
    SchedulerMailbox    SURE - 1,   "the address that a scheduler writes to";
    SchedulerDomain     LIKELY + 1, "the domain that a scheduler writes to";
    NotedMailbox        SURE - 1,   "an address that the system noted";
    RunOwnerMailbox     SURE,       "the address of a run's owner";
    RunAccount          LIKELY,     "an account that runs are logged to";
    RunWorkspace        2,          "a workspace that runs are logged to";
    RunUser             LIKELY,     "the user of a logged run";
    WrittenAccount      LIKELY,     "an account that the code writes to";
    HubAccount          1,          "an account on a hub";
    SchedulerAccount    LIKELY,     "a scheduler's account";
    BadgeAccount        LIKELY,     "the repository that a badge reports on";
    Packer              1,          "the owner of the archive's files";
    EditorUser          LIKELY,     "the user of an editor";
    MakerField          LIKELY,     "a field for the maker's name";
    NotebookUser        SURE,       "who ran a notebook";
    Committer           SURE,       "the author of a commit";
    LocalGitUser        SURE + 3,   "the user of this copy of a repository";
    Remote              LIKELY,     "the account of a repository's remote";
    WritableRemote      SURE,       "the account of a remote that can be pushed to";
    LicenceHolder       LIKELY,     "the holder of a licence's copyright";
    PackageAuthor       LIKELY,     "a package's author";
    HeaderCopyright     1,          "the holder of a file's copyright";
    HeaderAuthor        2,          "the author in a file's header";
    DocumentAuthor      LIKELY,     "the author in a document's source";
    PaperAuthor         SURE,       "the author in a source with this paper's title";
    ConfiguredIdentity  SURE,       "an identity in deskcheck's own settings";

    // Where it stands.
    InThePaper          3,          "in the paper's own file";
    Generated           3,          "a program wrote it";
    InSeveralFiles      3,          "in several files";
    InMostSourceFiles   2,          "in most source files";
    InTheReadme         3,          "in the README";
    InDataSet           -1,         "in a data set";
    MakerOfData         -2,         "the maker of a data set's file";
    BelowTheTop         -3,         "below the top folder";
    InInnerArchive      -3,         "in an archive that may be somebody else's release";
    Borrowed            -3,         "in borrowed code";
    OneOfMany           -3,         "one of many in a file";
    OneOfManyCommitters -LIKELY,    "one of many in the history";
    OneOfManyUsers      -SURE,      "one of many users in the archive's data";

    // What its name is.
    Famous              -3,         "a body whose code all borrow";
    WordOfTheCode       -SURE,      "a word of the code";
    Nobody              -3 * SURE,  "it names nobody";
}

impl Telltale {
    /// A row for [`Signs::of`].
    pub fn when(self, holds: bool) -> (i32, &'static str, bool) {
        (self.weight(), self.reason(), holds)
    }

    /// The signs for a thing that shows in the paper, and not in a supplement.
    pub fn in_paper(self) -> Signs {
        Signs::of([self.when(true), Telltale::InThePaper.when(true)])
    }
}

#!/usr/bin/env bash
# The last step of action.yml. FILES and OPTIONS have one argument to a line. PRIVATE is "true" in a private repository.
set -euo pipefail

arguments=()
while read -r line; do
    [ -z "$line" ] || arguments+=("$line")
done <<<"$FILES"$'\n'"$OPTIONS"
check() { deskcheck check ${arguments[@]+"${arguments[@]}"} --format "$1"; }

status=0
sarif=$(check sarif) || status=$?
[ -n "$sarif" ] || exit "$status"
# GitHub ignores suppressions, and would show a waived finding as open.
jq '.runs[].results |= map(select(.suppressions == []))' <<<"$sarif" >"$SARIF"

# Anyone can read a public run, and a finding quotes the name that it found. So there, only its rule and page are told.
jq -r --arg private "${PRIVATE:-}" '
    def escaped: gsub("%"; "%25") | gsub("\r"; "%0D") | gsub("\n"; "%0A");
    def property: escaped | gsub(":"; "%3A") | gsub(","; "%2C");
    .runs[].results[] | select(.level != "note") | .locations[0].physicalLocation as $at
    | if $private == "true"
      then "::\(.level) file=\($at.artifactLocation.uri | property),line=\($at.region.startLine),title=\(.ruleId)::\(.message.text | escaped)"
      else "::\(.level) title=\(.ruleId)::\(.properties.page // "" | if . == "" then . else "Page \(.). " end)Run deskcheck yourself to see what it found."
      end' "$SARIF"

if [ "${PRIVATE:-}" = true ]; then
    check markdown >>"$GITHUB_STEP_SUMMARY" || true
else
    jq -r '.runs[] | "## deskcheck: \(.properties.verdict)\n", ([.results[] | select(.level != "note") | "- \(.level) `\(.ruleId)`"] | unique[])' \
        "$SARIF" >>"$GITHUB_STEP_SUMMARY"
fi
exit "$status"

# shellcheck shell=bash
# Shared by the steps in .ci/steps, which run from the project's root.
set -euo pipefail

# Each build is used once, so it needs neither of these.
export CARGO_INCREMENTAL=0 CARGO_PROFILE_DEV_DEBUG=0

# Says that a check did not run, and why.
skip() {
  echo "SKIPPED: $*"
}

# Installs those of the named Debian packages that are missing.
need_packages() {
  local package missing=() sudo=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  [ "$(id -u)" = 0 ] || sudo=(sudo)
  # Two steps may be running, so they take turns.
  (
    flock 9
    "${sudo[@]}" apt-get update -qq
    "${sudo[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >/dev/null
  ) 9<.ci/lib.sh
}

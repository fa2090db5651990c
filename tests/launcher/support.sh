# What the scripts here share. CTest sets BUILD and COMPILER.
# shellcheck shell=bash
set -euo pipefail

source=$(readlink -f -- "$(dirname -- "${BASH_SOURCE[0]}")/../..")
box=$(mktemp -d)
export source box
trap 'rm -rf -- "$box"' EXIT

fail() {
    printf '%s\n' "$@"
    exit 1
}
needs() { command -v "$1" >/dev/null || { echo "It needs $1." && exit 77; }; }
expect_equal() { [[ $1 == "$2" ]] || fail "Expected: $2" "but got: $1"; }
expect_part() { [[ $1 == *"$2"* ]] || fail "Expected to find: $2" "in: $1"; }
expect_no_part() { [[ $1 != *"$2"* ]] || fail "Did not expect: $2" "in: $1"; }

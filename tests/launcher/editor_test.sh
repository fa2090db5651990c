#!/usr/bin/env bash
# clangd, with the project's .clangd and this build's compile_commands.json.
# shellcheck source=tests/launcher/support.sh
. "$(dirname -- "$0")/support.sh"

# Prints "Line N: message" for each error.
errors_in() {
    local log
    log=$(clangd "--compile-commands-dir=$BUILD" "--check=$1" --check-lines=1 2>&1) || true
    expect_part "$log" 'All checks completed'
    sed -n 's/^E\[.*\] \(Line [0-9]*: \)/\1/p' <<<"$log"
}

test_shows_no_error_in_a_solution() {
    needs clangd
    # The first has a warp's functions and its lab's headers, and the second launches from a kernel.
    expect_equal "$(errors_in "$source/solutions/06-reduction/shuffles.cu")" ''
    expect_equal "$(errors_in "$source/solutions/09-streams/child_launches.cu")" ''
    # This uses every kind of function that the simulator's headers have.
    expect_equal "$(errors_in "$source/tests/sim_frontend/programs/library.cu")" ''
}

test_shows_a_real_error() {
    needs clangd
    cp "$source/.clangd" "$box"
    printf '%s\n' '__global__ void fill(int* p) { p[threadIdx.x] = 1; }' \
        'void right(int* p) { fill<<<1, 32>>>(p); }' 'void wrong(int* p) { fill(p); }' >"$box/own.cu"
    expect_equal "$(errors_in "$box/own.cu")" "Line 3: call to global function 'fill' not configured"
}

"$1"

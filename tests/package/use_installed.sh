#!/usr/bin/env bash
# use_installed.sh [LAB]
# A term in brief with the `kernelab` on PATH, in "my course" in the home folder. whole_package.sh runs it.
set -euxo pipefail
cd
kernelab search --formula "(x - 1)^2 + (y + 2)^2" --bounds=-5:5 --target 0
kernelab init "my course"
cd "my course"
[[ $(kernelab run tests/package/client/overrun.cu 2>&1) == *"out-of-bounds write"* ]]

(cd labs && kernelab check "$@" --solutions)
[[ $(kernelab check 3:add --json) == *'"not-started"'* ]]

mkdir -p ../class/{ann,bob}/labs/03-vectors
cp solutions/03-vectors/add.cu ../class/ann/labs/03-vectors
cp labs/03-vectors/add.cu ../class/bob/labs/03-vectors
kernelab grade ../class --lab 3 --out runs/lab3
grep -E '^"?ann"?,.*,[1-9][0-9.]*\s*$' runs/lab3/gradebook.csv
grep -E '^"?bob"?,.*,0\s*$' runs/lab3/gradebook.csv

coproc server { exec kernelab serve --port 0; }
workbench=$!
trap 'kill "$workbench"' EXIT
line=
until [[ $line =~ http://127\.0\.0\.1:([0-9]+)(/[^ ]*) ]]; do read -r -u "${server[0]}" line; done
port=${BASH_REMATCH[1]} page=${BASH_REMATCH[2]}
exec 3<>"/dev/tcp/127.0.0.1/$port"
printf 'GET %s HTTP/1.1\r\nHost: 127.0.0.1:%s\r\nConnection: close\r\n\r\n' "$page" "$port" >&3
[[ $(cat <&3) == "HTTP/1.1 200"*"<title>"* ]]

kernelab release ../students --lab 3
cmake -S ../students -B ../students/build/trial -G Ninja
(($# > 0)) || kernelab test

// The program that builds one stage under a guard.

#include "judge/builder.hpp"

int main() { return kernelab::judge::serve_guarded_build(); }

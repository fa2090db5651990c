#include <iostream>

#include "cli/commands.hpp"
#include "cli/shells.hpp"

namespace kernelab::cli {

namespace {

int print_script(const Arguments& arguments) {
    const std::string shell = arguments.text("SHELL");
    std::cout << (shell == "bash" ? shells::bash : shell == "zsh" ? shells::zsh : shells::fish);
    return 0;
}

}  // namespace

Command completion_command() {
    return {.name = "completion",
            .summary = "Print the script that makes Tab complete commands, options, labs and stages",
            .options = {{.name = "SHELL", .value = "bash|zsh|fish", .help = "Your shell", .required = true}},
            .run = print_script,
            .footer =
                "Save it once, and open a new shell. It serves both ./lab and kernelab.\n"
                "  ./lab completion bash > ~/.kernelab.bash && echo '. ~/.kernelab.bash' >> ~/.bashrc\n"
                "  ./lab completion zsh > ~/.kernelab.zsh && echo '. ~/.kernelab.zsh' >> ~/.zshrc\n"
                "  ./lab completion fish > ~/.config/fish/conf.d/kernelab.fish\n"
                "In ~/.zshrc, compinit must come first."};
}

}  // namespace kernelab::cli

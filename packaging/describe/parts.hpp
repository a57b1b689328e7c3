// The parts of the manual page and the completions that come from the command line's definition.
#pragma once

#include <map>
#include <string>

#include "cli/usage.hpp"

namespace tricycle::describe {

/// What stands for each @NAME@ in a template.
using Parts = std::map<std::string, std::string>;

/// `usages` are the program's, then each subcommand's.
Parts manual_parts(const std::vector<cli::Usage>& usages);
Parts completion_parts(const std::vector<cli::Usage>& usages);

/// The script language's commands, each with its arguments.
std::vector<std::string> script_commands();

std::string replaced(std::string text, std::string_view from, std::string_view to);

}  // namespace tricycle::describe

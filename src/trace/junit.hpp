// A suite's verdicts as the JUnit XML that CI systems read.
#pragma once

#include "trace/suite.hpp"

namespace tricycle::trace {

std::string junit_report(const std::vector<Entry>& entries);

}  // namespace tricycle::trace

#include "debug/breakpoints.hpp"

#include <algorithm>

#include "base/text.hpp"
#include "debug/debugger.hpp"
#include "debug/places.hpp"

namespace tricycle::debug {
namespace {

bool is_about_to_run(const Inspector& inspector, const Place& place) {
  if (inspector.pc() != place.address || inspector.is_asleep()) return false;
  return place.bank == Place::no_bank || inspector.bank_at(place.address) == place.bank;
}

/// Before the program is loaded, or under an overlay, other code runs at a line's address.
bool is_at_line(Debugger& debugger, const Inspector& inspector, const LineRange& start) {
  if (!is_about_to_run(inspector, start.place)) return false;
  const LineRange* line = debugger.line_at(debugger.paged(start.place.address));
  return line != nullptr && line->has_line_of(start);
}

bool has_passed_beam(const Machine& machine, const Step& step, const Breakpoint& breakpoint) {
  const Raster raster = machine.inspector().raster();
  Time when = raster.frame_start + raster.line_length * breakpoint.place.address +
              machine.traits().cpu_clock * breakpoint.clock;
  if (when > machine.now()) when = when - raster.line_length * raster.lines;
  return when > step.start;
}

bool is_wanted_exception(const Inspector& inspector, int vector, u32 pc,
                         const Breakpoint& breakpoint) {
  return (breakpoint.vectors.empty() || std::ranges::count(breakpoint.vectors, vector) > 0) &&
         (breakpoint.includes_firmware || !inspector.is_firmwares_exception(vector, pc));
}

bool is_wanted(const Inspector& inspector, const Step& step, const BusCycle& cycle,
               const Breakpoint& breakpoint) {
  if (breakpoint.kind == Breakpoint::Kind::interrupt)
    return cycle.kind == BusCycle::Kind::interrupt;
  if (breakpoint.kind == Breakpoint::Kind::exception) {
    return cycle.kind == BusCycle::Kind::exception &&
           is_wanted_exception(inspector, cycle.data, step.pc, breakpoint);
  }
  return cycle.writes() == (breakpoint.kind == Breakpoint::Kind::write) &&
         cycle.kind != BusCycle::Kind::fetch &&
         touches(inspector, cycle, breakpoint.place, breakpoint.length);
}

/// One that cannot be worked out, such as a division by zero, deserves a look.
bool is_satisfied(const std::optional<Expression>& condition) {
  try {
    return !condition || condition->evaluate() != 0;
  } catch (const Error&) {
    return true;
  }
}

/// For one that has been met. Returns whether to stop.
bool count_hit(Breakpoint& breakpoint, const std::optional<Expression>& condition) {
  if (!is_satisfied(condition) || ++breakpoint.hits < breakpoint.first_hit) return false;
  if (breakpoint.action) breakpoint.action();
  return !breakpoint.action;
}

/// Whether it means the same at any moment of a run, as `main`, `table+2*4` and `&ball.x` do.
bool is_made_of_symbols(std::string expression, const Scope& scope) {
  if (expression.starts_with('&')) return true;
  std::ranges::replace_if(
      expression,
      [](char letter) { return std::string_view("+-*/()").find(letter) != std::string_view::npos; },
      ' ');
  bool has_symbol = false;
  for (const std::string& word : split(expression, ' ')) {
    if (word.empty() || parse_number(word)) continue;
    if (!scope.has_symbol(word)) return false;
    has_symbol = true;
  }
  return has_symbol;
}

void check_beam(const Machine& machine, const Breakpoint& breakpoint) {
  const Raster raster = machine.inspector().raster();
  const i64 clocks = raster.line_length / machine.traits().cpu_clock;
  if (breakpoint.place.address >= static_cast<u32>(raster.lines) || breakpoint.clock < 0 ||
      breakpoint.clock >= clocks) {
    throw bad_input("the beam has lines 0 to {}, with clocks 0 to {}", raster.lines - 1,
                    clocks - 1);
  }
}

std::vector<LineRange> code_in_bank(Debugger& debugger, const SourceLine& source, int bank) {
  std::vector<LineRange> code = code_of(debugger, source);
  if (bank == Place::no_bank) return code;
  std::erase_if(code, [&](const LineRange& start) {
    return start.place.bank != Place::no_bank && start.place.bank != bank;
  });
  if (code.empty()) throw bad_input("that line has no code in bank {}", bank);
  for (LineRange& start : code)
    start.place = checked_place(debugger.machine(), {start.place.address, bank});
  return code;
}

constexpr std::string_view entry_name = "entry";

u32 entry_of_program(Debugger& debugger) {
  const std::optional<u32> entry = debugger.session().emulator().entry();
  if (!entry) throw bad_input("nothing in the image says where its machine code starts");
  return *entry;
}

constexpr std::string_view not_loaded_yet = "the program has not been loaded yet";

}  // namespace

void Breakpoints::find_place(Entry& entry) {
  Breakpoint& breakpoint = entry.breakpoint;
  Place& place = breakpoint.place;
  const Machine& machine = debugger_.machine();
  if (breakpoint.kind == Breakpoint::Kind::source_line) {
    breakpoint.code = code_in_bank(debugger_, breakpoint.source, entry.bank);
    place = breakpoint.code[0].place;
  } else if (lower_case(breakpoint.expression) == entry_name &&
             !debugger_.scope().has_symbol(breakpoint.expression)) {
    place = {entry_of_program(debugger_), entry.bank};
  } else if (!breakpoint.expression.empty()) {
    const Place named = place_named(debugger_, breakpoint.expression, entry.bank);
    place = {named.address, place.is_port ? entry.bank : named.bank, place.is_port};
    if (!is_made_of_symbols(breakpoint.expression, debugger_.scope())) {
      breakpoint.expression.clear();
      entry.bank = place.bank;
    }
  }
  if (breakpoint.length == 0) throw bad_input("a length must be at least 1");
  place = checked_place(machine, place, breakpoint.length);
  if (place.is_port) place = machine.inspector().place_of(place.address, true);
}

void Breakpoints::resolve(Entry& entry) {
  Breakpoint& breakpoint = entry.breakpoint;
  entry.condition.reset();
  breakpoint.code.clear();
  if (breakpoint.kind == Breakpoint::Kind::basic_line && debugger_.machine().basic() == nullptr) {
    throw bad_input("this machine has no BASIC in ROM, and so no lines to break at");
  }
  if (breakpoint.kind == Breakpoint::Kind::beam) {
    check_beam(debugger_.machine(), breakpoint);
  } else {
    find_place(entry);
  }
  if (!breakpoint.condition.empty())
    entry.condition.emplace(breakpoint.condition, debugger_.scope());
  breakpoint.why_pending.clear();
}

// Its files are known before it is loaded, and its names are not.
bool Breakpoints::waits_for_program(const Breakpoint& breakpoint) const {
  const DebugInfo& info = debugger_.debug_info();
  if (!info.has_unplaced()) return false;
  if (breakpoint.kind == Breakpoint::Kind::source_line)
    return breakpoint.source.line > 0 &&
           info.lines().files_named(breakpoint.source.file).size() == 1;
  return !breakpoint.condition.empty() ||
         (!breakpoint.expression.empty() && !parse_number(breakpoint.expression));
}

int Breakpoints::add(Breakpoint breakpoint) {
  refresh();
  interrupt_.reset();
  const int bank = breakpoint.place.bank;
  Entry entry{std::move(breakpoint), bank};
  try {
    resolve(entry);
  } catch (const Error&) {
    if (!waits_for_program(entry.breakpoint)) throw;
    entry.breakpoint.why_pending = not_loaded_yet;
  }
  entries_.push_back(std::move(entry));
  note_change(entries_.back().breakpoint, +1);
  return entries_.back().breakpoint.number = ++last_number_;
}

void Breakpoints::refresh() {
  Session& session = debugger_.session();
  if (!session.has_machine()) return;
  const i64 revision = debugger_.debug_info().revision();
  if (std::exchange(revision_, revision) == revision) return;
  index_.reset();
  const bool is_new_machine =
      std::exchange(generation_, session.generation()) != session.generation();
  for (Entry& entry : entries_) {
    Breakpoint& breakpoint = entry.breakpoint;
    if (is_new_machine) breakpoint.hits = 0;
    try {
      resolve(entry);
    } catch (const Error& error) {
      const std::string why(waits_for_program(breakpoint) ? not_loaded_yet : error.what());
      const bool is_news = std::exchange(breakpoint.why_pending, why) != why;
      if (is_news && breakpoint.enabled && why != not_loaded_yet)
        session.notify(
            fmt::format("warning: breakpoint {} is pending: {}", breakpoint.number, why));
    }
  }
}

void Breakpoints::note_change(const Breakpoint& breakpoint, int more) {
  index_.reset();
  if (breakpoint.enabled && breakpoint.is_check()) enabled_checks_ += more;
}

BreakpointIndex& Breakpoints::index() {
  refresh();
  if (index_) return *index_;
  index_ = std::make_shared<BreakpointIndex>();
  for (std::size_t i = 0; i < entries_.size(); ++i)
    index_->add(debugger_.inspector(), entries_[i].breakpoint, i);
  return *index_;
}

std::vector<Breakpoints::Entry>::iterator Breakpoints::entry_of(int number) {
  refresh();
  const auto found = std::ranges::find_if(
      entries_, [&](const Entry& entry) { return entry.breakpoint.number == number; });
  if (found == entries_.end()) throw bad_input("there is no breakpoint {}", number);
  return found;
}

void Breakpoints::remove(int number) {
  const auto entry = entry_of(number);
  note_change(entry->breakpoint, -1);
  entries_.erase(entry);
}

void Breakpoints::enable(int number, bool enabled) {
  Breakpoint& breakpoint = entry_of(number)->breakpoint;
  note_change(breakpoint, -1);
  breakpoint.enabled = enabled;
  note_change(breakpoint, +1);
}

std::vector<Breakpoint> Breakpoints::all() {
  refresh();
  std::vector<Breakpoint> list;
  for (const Entry& entry : entries_) list.push_back(entry.breakpoint);
  return list;
}

bool Breakpoints::any_enabled() const {
  return std::any_of(entries_.begin(), entries_.end(),
                     [](const Entry& entry) { return entry.breakpoint.enabled; });
}

bool Breakpoints::any_armed() {
  refresh();
  return std::ranges::any_of(entries_, [](const Entry& entry) {
    return entry.breakpoint.enabled && entry.breakpoint.why_pending.empty();
  });
}

std::shared_ptr<Tripwires> Breakpoints::wires() {
  Tripwires* const wires = index().wires();
  return wires != nullptr ? std::shared_ptr<Tripwires>(index_, wires) : nullptr;
}

// For `is_back_from_interrupt`.
bool Breakpoints::needs_next_step(u32 pc) {
  return index().has_code_at(pc) || (interrupt_ && index().has_code_at(interrupt_->pc));
}

bool Breakpoints::are_all_in_program() const {
  return any_enabled() && std::ranges::all_of(entries_, [&](const Entry& entry) {
           const Breakpoint& each = entry.breakpoint;
           const bool is_named = each.kind == Breakpoint::Kind::address && !each.expression.empty();
           return !each.enabled || each.kind == Breakpoint::Kind::source_line || is_named;
         });
}

std::optional<Stop> Breakpoints::meeting(const Machine& machine, const Step& step,
                                         const Breakpoint& breakpoint) const {
  if (!breakpoint.enabled || !breakpoint.why_pending.empty()) return std::nullopt;
  const Inspector& inspector = machine.inspector();
  const Stop stop{Stop::Reason::breakpoint, breakpoint.number};
  const auto only_if = [&](bool holds) { return holds ? std::optional(stop) : std::nullopt; };
  if (breakpoint.is_check())
    return only_if(debugger_.checks().found_in(step, breakpoint.kind) != nullptr);
  if (breakpoint.kind == Breakpoint::Kind::address)
    return only_if(is_about_to_run(inspector, breakpoint.place));
  if (breakpoint.kind == Breakpoint::Kind::source_line) {
    return only_if(std::ranges::any_of(breakpoint.code, [&](const LineRange& start) {
      return is_at_line(debugger_, inspector, start);
    }));
  }
  if (breakpoint.kind == Breakpoint::Kind::beam)
    return only_if(has_passed_beam(machine, step, breakpoint));
  if (breakpoint.kind == Breakpoint::Kind::basic_line) {
    return only_if(machine.basic()->line_entered(step.cycles) ==
                   static_cast<int>(breakpoint.place.address));
  }
  for (const BusCycle& cycle : step.cycles) {
    if (is_wanted(inspector, step, cycle, breakpoint))
      return Stop{stop.reason, stop.breakpoint, cycle};
  }
  return std::nullopt;
}

bool Breakpoints::is_back_from_interrupt(const Machine& machine, const Step& step) {
  if (std::exchange(checked_until_, machine.now()) != step.start) interrupt_.reset();
  if (step.is_interrupt && !step.was_asleep) {
    if (!interrupt_ || step.stack_height >= interrupt_->stack_height) interrupt_ = step;
    return false;
  }
  const Inspector& cpu = machine.inspector();
  if (!interrupt_ || cpu.pc() != interrupt_->pc || cpu.stack_height() != interrupt_->stack_height)
    return false;
  interrupt_.reset();
  return true;
}

// One run of an instruction is one hit, even if an interrupt comes just before it.
std::optional<Stop> Breakpoints::check(const Machine& machine, const Step& step, bool checks) {
  const auto candidates = index().candidates(step, machine.inspector().pc());
  const std::shared_ptr<BreakpointIndex> kept = index_;  // An action may have it made again.
  const bool is_back = !checks && is_back_from_interrupt(machine, step);
  std::optional<Stop> first;
  for (const std::size_t position : candidates) {
    auto& [breakpoint, bank, condition] = entries_[position];
    if (breakpoint.is_check() != checks || (is_back && breakpoint.is_on_code())) continue;
    const std::optional<Stop> stop = meeting(machine, step, breakpoint);
    if (stop && count_hit(breakpoint, condition) && !first) first = stop;
  }
  return first;
}

std::optional<Stop> Breakpoints::check_entry(bool is_snapshot) {
  refresh();
  const Machine& machine = debugger_.machine();
  const Step no_step = next_step(machine, machine.inspector());
  std::optional<Stop> first;
  for (auto& [breakpoint, bank, condition] : entries_) {
    const bool counts = breakpoint.kind == Breakpoint::Kind::source_line ||
                        (breakpoint.kind == Breakpoint::Kind::address &&
                         (!is_snapshot || lower_case(breakpoint.expression) == entry_name));
    const std::optional<Stop> stop = counts ? meeting(machine, no_step, breakpoint) : std::nullopt;
    if (stop && count_hit(breakpoint, condition) && !first) first = stop;
  }
  return first;
}

std::optional<Stop> Breakpoints::find_met(const Machine& machine, const Step& step,
                                          bool watchpoints) {
  for (const std::size_t position : index().candidates(step, machine.inspector().pc())) {
    const auto& [breakpoint, bank, condition] = entries_[position];
    const bool is_watchpoint = breakpoint.kind == Breakpoint::Kind::read ||
                               breakpoint.kind == Breakpoint::Kind::write || breakpoint.is_check();
    if (is_watchpoint != watchpoints || breakpoint.action) continue;
    if (auto stop = meeting(machine, step, breakpoint); stop && is_satisfied(condition))
      return stop;
  }
  return std::nullopt;
}

}  // namespace tricycle::debug

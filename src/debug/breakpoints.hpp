// The set of breakpoints, and whether a step meets one. Each is worked out again, from what the
// user gave, whenever the machine or its debug information changes.
#pragma once

#include "debug/breakpoint_index.hpp"
#include "debug/expression.hpp"

namespace tricycle::debug {

class Debugger;

class Breakpoints {
 public:
  explicit Breakpoints(Debugger& debugger) : debugger_(debugger) {}

  /// Throws if it makes no sense, unless it may once the program has been loaded.
  int add(Breakpoint breakpoint);
  // These throw if there is no such number.
  void remove(int number);
  void enable(int number, bool enabled);
  const Breakpoint& find(int number) { return entry_of(number)->breakpoint; }

  std::vector<Breakpoint> all();
  [[nodiscard]] int last_number() const { return last_number_; }
  [[nodiscard]] bool any_enabled() const;
  [[nodiscard]] bool any_check_enabled() const { return enabled_checks_ > 0; }
  /// Enabled, and not pending.
  bool any_armed();
  /// Whether some are enabled, and all of those go by the program's names or lines.
  [[nodiscard]] bool are_all_in_program() const;
  /// Null unless only a step that trips them can meet one. They last until the set changes.
  std::shared_ptr<Tripwires> wires();
  /// Whether `check` must be shown the next step, even if it trips nothing.
  bool needs_next_step(u32 pc);

  /// The first that the step meets and that has had its hits. All that it meets count one. It
  /// looks at the checks, or at the others.
  std::optional<Stop> check(const Machine& machine, const Step& step, bool checks = false);
  /// The same for a machine that has come to its program's entry by no step. A snapshot is taken
  /// anywhere, so there one at an address waits for the next time.
  std::optional<Stop> check_entry(bool is_snapshot);
  /// For going backwards, which counts no hits: the first watchpoint that it meets, or the first of
  /// the other kinds.
  std::optional<Stop> find_met(const Machine& machine, const Step& step, bool watchpoints);

 private:
  struct Entry {
    Breakpoint breakpoint;
    int bank;  ///< As it was given.
    std::optional<Expression> condition = {};
  };

  std::vector<Entry>::iterator entry_of(int number);
  /// `more` is 1 for one that has come into the set, and -1 for one that is about to leave.
  void note_change(const Breakpoint& breakpoint, int more);
  BreakpointIndex& index();
  void refresh();
  bool is_back_from_interrupt(const Machine& machine, const Step& step);
  void resolve(Entry& entry);
  void find_place(Entry& entry);
  [[nodiscard]] bool waits_for_program(const Breakpoint& breakpoint) const;
  [[nodiscard]] std::optional<Stop> meeting(const Machine& machine, const Step& step,
                                            const Breakpoint& breakpoint) const;

  Debugger& debugger_;
  std::vector<Entry> entries_;
  std::shared_ptr<BreakpointIndex> index_;  ///< Null until it is wanted.
  int enabled_checks_ = 0;
  int last_number_ = 0;
  /// The outermost that came between an instruction's breakpoint and the instruction.
  std::optional<Step> interrupt_;
  Time checked_until_;
  // What they were worked out for.
  i64 generation_ = -1;
  i64 revision_ = -1;
};

}  // namespace tricycle::debug

#include "media/selection.hpp"

#include <algorithm>
#include <array>
#include <filesystem>
#include <functional>
#include <numeric>
#include <utility>

#include "media/amiga/adf.hpp"
#include "media/amiga/dms.hpp"
#include "media/detection.hpp"
#include "media/foreign.hpp"
#include "media/limits.hpp"
#include "media/listing.hpp"
#include "media/playlist.hpp"
#include "support/error.hpp"
#include "support/text.hpp"

namespace tricycle::media {
namespace {

enum class Medium { disk, tape, snapshot, refused, extra };

struct Rank {
  std::string_view format;
  Medium medium;
};

// Of one program in several forms, the one that is most like the original is taken. What often
// comes with a program, as its source, its music or its picture, is last.
constexpr auto ranks = std::to_array<Rank>({
    {"ADF", Medium::disk},
    {"Extended ADF", Medium::disk},
    {"DMS", Medium::disk},
    {"TZX", Medium::tape},
    {"PZX", Medium::tape},
    {"TAP", Medium::tape},
    {"C10", Medium::tape},
    {"CSW", Medium::tape},
    {"SZX", Medium::snapshot},
    {"Z80", Medium::snapshot},
    {"SNA", Medium::snapshot},
    {"foreign", Medium::refused},
    {"BASIC listing", Medium::extra},
    {"WAV", Medium::tape},
    {"SCR", Medium::extra},
});

struct Member {
  std::string path;
  const Rank* rank;
  std::optional<Platform> platform;
};

bool has_extension(const std::string& path, std::initializer_list<std::string_view> extensions) {
  return std::any_of(extensions.begin(), extensions.end(),
                     [lower = lower_case(path)](auto ending) { return lower.ends_with(ending); });
}

std::string without_extension(const std::string& path) {
  std::filesystem::path shorter(folded(path));
  if (has_extension(path, {".gz", ".bz2", ".xz"})) shorter.replace_extension();
  return shorter.replace_extension().string();
}

/// Among other files the evidence has to be better than for a file that the user has named.
std::string_view format_among_others(const std::string& path, ByteView file) {
  if (amiga::is_dms(file)) return "DMS";
  const Format* by_name = has_extension(path, {".txt"}) ? nullptr : format_by_name(path);
  const Format* format = format_by_content(file);
  if (format == nullptr && by_name != nullptr) return by_name->name;
  if (format == nullptr || format->read == nullptr) {
    const auto foreign = format == nullptr ? foreign_by_name(path) : foreign_by_content(file);
    return foreign && foreign->is_software ? "foreign" : "";
  }
  if (by_name != nullptr && by_name->name == format->name) return format->name;
  if (format->name == "BASIC listing" && !is_mostly_listing(file)) return "";
  if (format->name == "ADF") {
    if (amiga::starts_like_amiga_disk(file)) return amiga::has_adf_size(file) ? "ADF" : "foreign";
    if (file.size() % amiga::cylinder_size != 0) return "";
  }
  return format->name;
}

/// Pads each number, so that "Disk 10" comes after "disk 9".
std::string sort_key(const std::string& path) {
  std::string key;
  std::string digits;
  for (const char letter : without_extension(path) + '\0' + lower_case(path) + '\0') {
    if (letter >= '0' && letter <= '9') {
      digits += letter;
    } else {
      key += fmt::format("{:0>8}{}", std::exchange(digits, {}), letter);
    }
  }
  return key + path;
}

std::vector<Member> members_of(const FileTree& files, bool only_disks) {
  std::map<std::string, Member> in_order;
  for (const auto& [path, file] : files) {
    if (path.ends_with('/')) continue;
    const std::string_view format = format_among_others(path, file);
    const auto* rank = std::ranges::find(ranks, format, &Rank::format);
    if (rank == ranks.end()) continue;
    if (only_disks && rank->medium != Medium::disk && !has_extension(path, {".ipf", ".hdf"})) {
      continue;
    }
    const Format* usual = format_by_name("." + std::string(format));
    in_order[sort_key(path)] = {path, rank, usual != nullptr ? usual->platform : std::nullopt};
  }
  std::vector<Member> members;
  members.reserve(in_order.size());
  for (auto& entry : in_order) members.push_back(std::move(entry.second));
  return members;
}

/// Keeps those that `suits` holds for, if there are any.
void prefer(std::vector<Member>& members, const std::function<bool(const Member&)>& suits) {
  if (std::any_of(members.begin(), members.end(), suits))
    std::erase_if(members, std::not_fn(suits));
}

bool is_called(const std::string& path, const std::string& wanted) {
  const std::string ending = "/" + folded(wanted);
  return ("/" + folded(path)).ends_with(ending) ||
         ("/" + without_extension(path)).ends_with(ending);
}

/// How often a number stands in a text, other than as part of a longer one.
std::ptrdiff_t mentions(std::string text, std::string_view number) {
  std::replace_if(
      text.begin(), text.end(), [](char letter) { return letter < '0' || letter > '9'; }, ' ');
  return std::ranges::count(split(text, ' '), number);
}

/// Of a 48K and a 128K version, keeps the first unless the other's machine was asked for: nothing
/// in a 128K version need say that it is one. Returns a path of the version that is passed over.
std::string keep_one_version(std::vector<Member>& members, const Wishes& wishes) {
  const auto is_version = [](const Member& member) {
    return member.rank->medium == Medium::tape || member.rank->medium == Medium::snapshot;
  };
  // A folder that holds both may have both numbers in its name.
  const auto lean = [](const Member& member) {
    return mentions(member.path, "128") - mentions(member.path, "48");
  };
  std::vector<std::ptrdiff_t> leans;
  std::vector<std::ptrdiff_t> counts;
  for (const Member& member : members) {
    if (!is_version(member)) continue;
    leans.push_back(lean(member));
    counts.push_back(mentions(member.path, "128"));
  }
  if (leans.empty()) return {};
  const auto is_for_128k = [&, least_lean = std::ranges::min(leans),
                            fewest = std::ranges::min(counts)](const Member& member) {
    return is_version(member) && lean(member) > least_lean && mentions(member.path, "128") > fewest;
  };
  if (std::none_of(members.begin(), members.end(), is_for_128k)) return {};
  const bool wants_128k = mentions(wishes.model, "128") > 0;
  const auto is_other = [&](const Member& member) {
    return is_version(member) && is_for_128k(member) != wants_128k;
  };
  std::string other = std::find_if(members.begin(), members.end(), is_other)->path;
  std::erase_if(members, is_other);
  return other;
}

/// A side or a disk may be in another format than the rest. It is then not a copy of any of them.
bool is_further_part(const Member& other, const std::vector<const Member*>& chosen) {
  const Medium medium = chosen[0]->rank->medium;
  if (other.rank->medium != medium || (medium != Medium::disk && medium != Medium::tape)) {
    return false;
  }
  if (medium == Medium::tape && other.platform != chosen[0]->platform) return false;
  const std::u32string name = from_utf8(name_part(without_extension(other.path)));
  bool is_next_side = false;
  for (const Member* member : chosen) {
    const std::u32string its = from_utf8(name_part(without_extension(member->path)));
    if (its == name) return false;
    is_next_side |=
        its.size() == name.size() && std::inner_product(its.begin(), its.end(), name.begin(), 0,
                                                        std::plus(), std::not_equal_to()) == 1;
  }
  return is_next_side || medium == Medium::disk;
}

Selection select_format(const Rank& rank, const std::vector<Member>& members) {
  std::vector<const Member*> chosen;
  for (const Member& member : members) {
    if (member.rank == &rank) chosen.push_back(&member);
  }
  for (const Member& member : members) {
    if (chosen.empty() || chosen.size() > most_images) break;
    if (member.rank > &rank && is_further_part(member, chosen)) chosen.push_back(&member);
  }
  std::sort(chosen.begin(), chosen.end(), std::less());

  Selection selection;
  for (const Member* member : chosen) {
    selection.paths.push_back(member->path);
    if (rank.medium == Medium::refused) break;
  }
  selection.is_choice =
      chosen.size() > 1 && (rank.medium == Medium::snapshot || rank.medium == Medium::extra);
  selection.is_refused = rank.medium == Medium::refused;
  selection.can_stand_in = rank.medium != Medium::extra;
  return selection;
}

}  // namespace

std::vector<Selection> select_images(const FileTree& files, const Wishes& wishes, bool only_disks) {
  std::vector<Member> members = members_of(files, only_disks);
  if (!wishes.program.empty()) {
    // On a disk, the name is that of a program inside.
    prefer(members, [&](const Member& member) {
      return is_called(member.path, wishes.program) &&
             (member.rank->medium != Medium::disk || has_extension(wishes.program, {".adf"}));
    });
  }
  const bool has_its_image = std::any_of(members.begin(), members.end(), [&](const Member& each) {
    return wishes.dialect && each.platform == wishes.dialect;
  });
  if (has_its_image) {
    prefer(members, [&](const Member& member) {
      return member.platform.value_or(*wishes.dialect) == wishes.dialect;
    });
  }
  const std::string other_version = keep_one_version(members, wishes);

  std::vector<Selection> selections;
  for (const Rank& rank : ranks) {
    Selection selection = select_format(rank, members);
    if (selection.paths.empty()) continue;
    if (!other_version.empty() && rank.medium != Medium::disk) {
      selection.warnings.push_back(fmt::format(
          "it holds another version too, {}; --machine or --program chooses", other_version));
    }
    selections.push_back(std::move(selection));
  }
  return selections;
}

}  // namespace tricycle::media

#include "emulator/sources.hpp"

#include "support/text.hpp"

namespace tricycle {
namespace {

/// What Tricycle may have put there itself. It would change the disk, and so lose it its overlay.
bool is_our_output(const Path& path) {
  const std::string extension = path.extension().string();
  return extension == ".tristate" || extension == ".png" || extension == ".trace";
}

/// The paths start with the folder's own name, as they would in an archive of it.
media::FileTree read_folder(const Path& folder, const std::string& name) {
  media::FileTree files;
  std::size_t total = 0;
  std::error_code error;
  for (std::filesystem::recursive_directory_iterator entry(folder, error);
       !error && entry != end(entry); entry.increment(error)) {
    const std::string path = name + "/" + entry->path().lexically_relative(folder).generic_string();
    std::error_code unreadable;
    if (media::is_litter(media::name_part(path))) {
      entry.disable_recursion_pending();
    } else if (entry->is_directory(unreadable)) {
      files[path + "/"];
    } else if (entry->is_regular_file(unreadable) && !is_our_output(path)) {
      total += (files[path] = read_file(entry->path())).size();
    }
    if (total > max_file_size || files.size() > media::most_files) {
      throw bad_input("{}: this folder holds far more than one program", folder.string());
    }
  }
  if (error) throw bad_input("{}: cannot read: {}", folder.string(), error.message());
  return files;
}

bool is_folder(const Path& path) {
  std::error_code ignored;
  return is_directory(path, ignored);
}

}  // namespace

Bytes read_unless_folder(const Path& path) { return is_folder(path) ? Bytes() : read_file(path); }

media::Package read_package(const Path& path, Bytes bytes, const media::Wishes& wishes) {
  if (!is_folder(path)) return media::open_package(path.string(), std::move(bytes), wishes);
  const Path folder = canonical(path);
  const std::string name = folder.filename().string();
  return media::open_folder(name, read_folder(folder, name), wishes);
}

ProgramWanted::ProgramWanted(const Path& path, std::vector<std::string> choices)
    : Error(bad_input("{}: it holds several programs; choose one with --program NAME:\n  {}",
                      path.string(), joined(choices, "\n  "))),
      programs(std::move(choices)) {}

}  // namespace tricycle

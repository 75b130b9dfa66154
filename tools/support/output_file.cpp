#include "tools/support/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/xattr.h>

#include <array>
#include <atomic>
#include <cstring>
#include <map>
#include <mutex>
#include <optional>
#include <tuple>

#include "tools/support/error.hpp"
#include "tools/support/interrupt.hpp"

namespace weft::support {
namespace fs = std::filesystem;
namespace {

constexpr size_t kWriteBytes = 1 << 16;
constexpr mode_t kAnyoneMayWrite = 0666;  // before the umask

// A file by its device and inode, or a place for one by those of its directory and a name.
using Identity = std::tuple<dev_t, ino_t, std::string>;

std::optional<Identity> regular_file(const fs::path& path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) return std::nullopt;
  return Identity{status.st_dev, status.st_ino, ""};
}

std::optional<Identity> place_of(const fs::path& path) {
  struct stat status{};
  if (stat(path.parent_path().c_str(), &status) != 0) return std::nullopt;
  return Identity{status.st_dev, status.st_ino, path.filename()};
}

fs::path path_of_descriptor(int descriptor) { return fmt::format("/proc/self/fd/{}", descriptor); }

// What this command reads and writes.
class FileUses {
 public:
  enum class Kind { kInput, kOutput, kAppended };

  void enable() { enabled_ = true; }

  void add(const std::optional<Identity>& file, Kind kind, const fs::path& name) {
    if (!enabled_ || !file) return;
    const std::lock_guard lock(mutex_);
    const auto [use, is_first] = uses_.try_emplace(*file, Use{kind, name});
    Use& earlier = use->second;
    // A temporary directory has gone with its files, and their inodes are in use again.
    if (std::error_code gone; !fs::exists(fs::absolute(earlier.name).parent_path(), gone)) {
      earlier = {kind, name};
      return;
    }
    if (is_first || (kind == earlier.kind && kind != Kind::kOutput)) return;
    if (kind == Kind::kInput || earlier.kind == Kind::kInput) {
      const bool reads = kind == Kind::kInput;
      fail("{}: the output would overwrite the input {}", (reads ? earlier.name : name).string(),
           (reads ? name : earlier.name).string());
    }
    fail("{}: the output would overwrite the output {}", name.string(), earlier.name.string());
  }

  void refuse_if_output(const std::optional<Identity>& file, const fs::path& name) {
    const std::lock_guard lock(mutex_);
    const auto use = file ? uses_.find(*file) : uses_.end();
    if (use == uses_.end() || use->second.kind != Kind::kOutput) return;
    fail("{}: the output would overwrite the program's file {}", use->second.name.string(),
         name.string());
  }

  // The inode of a file that has been replaced may be given to another.
  void forget(const std::optional<Identity>& file) {
    const std::lock_guard lock(mutex_);
    if (file) uses_.erase(*file);
  }

 private:
  struct Use {
    Kind kind;
    fs::path name;
  };

  bool enabled_ = false;
  std::mutex mutex_;
  std::map<Identity, Use> uses_;
} file_uses;

bool names_a_descriptor(const fs::path& path) {
  std::error_code missing;
  return fs::equivalent(path.parent_path(), "/proc/self/fd", missing);
}

// Follows links even to a file that does not exist yet, but not those that stand for descriptors.
fs::path end_of_links(const fs::path& name) {
  constexpr unsigned kMostLinks = 40;
  fs::path path = fs::current_path() / name;
  std::error_code missing;
  for (unsigned links = 0; fs::is_symlink(path, missing) && !names_a_descriptor(path); ++links) {
    if (links == kMostLinks) fail("{}: cannot write: {}", name.string(), std::strerror(ELOOP));
    path = path.parent_path() / fs::read_symlink(path);
  }
  return path;
}

// To replace the file that the shell opened for us would lose all that we print.
std::optional<int> descriptor_for(const fs::path& target) {
  if (names_a_descriptor(target) && fs::exists(target)) return std::stoi(target.filename());
  if (const auto file = regular_file(target)) {
    for (const int descriptor : {STDOUT_FILENO, STDERR_FILENO}) {
      if (file == regular_file(path_of_descriptor(descriptor))) return descriptor;
    }
  }
  return std::nullopt;
}

fs::path unused_name_beside(const fs::path& target) {
  static std::atomic<unsigned> serial;
  return target.parent_path() / fmt::format(".weft-{}-{}", getpid(), serial++);
}

// Not every user may give a file away, nor does every file system keep all of this.
void copy_permissions(const fs::path& from, int to) {
  constexpr const char* kAccessList = "system.posix_acl_access";
  struct stat status{};
  if (stat(from.c_str(), &status) != 0) return;
  const bool keeps_group = fchown(to, status.st_uid, status.st_gid) == 0 ||
                           fchown(to, static_cast<uid_t>(-1), status.st_gid) == 0;
  std::array<char, 4096> list;
  const ssize_t size = getxattr(from.c_str(), kAccessList, list.data(), list.size());
  if (size > 0) fsetxattr(to, kAccessList, list.data(), size, 0);
  fchmod(to, status.st_mode & (S_IRWXU | (keeps_group ? S_IRWXG : 0) | S_IRWXO));
}

}  // namespace

void protect_files() {
  file_uses.enable();
  note_input("/dev/stdin");
}

void note_input(const fs::path& path) {
  file_uses.add(regular_file(path), FileUses::Kind::kInput, path);
}

void check_programs_file(const fs::path& path) {
  file_uses.refuse_if_output(regular_file(path), path);
  // A path that cannot be followed, as through a loop of links, is the program's own error.
  std::error_code error;
  if (fs::status(path, error).type() != fs::file_type::not_found) return;
  file_uses.refuse_if_output(place_of(end_of_links(path)), path);
}

OutputFile::OutputFile(fs::path name) : name_(std::move(name)) {
  const fs::path target = end_of_links(name_);
  std::error_code missing;
  const fs::file_status status = fs::status(target, missing);
  if (const auto descriptor = descriptor_for(target)) {
    file_uses.add(regular_file(target), FileUses::Kind::kAppended, name_);
    file_ = Descriptor(fcntl(*descriptor, F_DUPFD_CLOEXEC, 0));
  } else if (fs::exists(status) && !fs::is_regular_file(status)) {
    file_ = Descriptor(open(target.c_str(), O_WRONLY | O_CLOEXEC));
  } else {
    file_uses.add(regular_file(target), FileUses::Kind::kOutput, name_);
    file_uses.add(place_of(target), FileUses::Kind::kOutput, name_);
    if (access(target.c_str(), W_OK) != 0 && errno != ENOENT) fail_to_write();
    if (access(target.parent_path().c_str(), W_OK | X_OK) != 0) fail_to_write();
    target_ = target;
    return;
  }
  if (!file_) fail_to_write();
}

OutputFile::~OutputFile() {
  if (!draft_name_.empty()) unlink(draft_name_.c_str());
}

// A draft without a name leaves nothing behind if we are killed. NFS and FAT cannot make one.
void OutputFile::open_draft() {
  const mode_t mode = regular_file(target_) ? S_IRUSR | S_IWUSR : kAnyoneMayWrite;
  file_ = Descriptor(open(target_.parent_path().c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, mode));
  if (file_) return;
  const fs::path name = unused_name_beside(target_);
  file_ = Descriptor(open(name.c_str(), O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, mode));
  if (!file_) fail_to_write();
  draft_name_ = name;
}

void OutputFile::write(std::string_view bytes) {
  unwritten_ += bytes;
  if (unwritten_.size() >= kWriteBytes) flush();
}

void OutputFile::flush() {
  if (!file_) open_draft();
  write_all(file_.get(), unwritten_, name_.string());
  unwritten_.clear();
}

void OutputFile::commit() {
  flush();
  if (target_.empty()) return;
  copy_permissions(target_, file_.get());
  if (draft_name_.empty()) {
    const fs::path name = unused_name_beside(target_);
    if (linkat(AT_FDCWD, path_of_descriptor(file_.get()).c_str(), AT_FDCWD, name.c_str(),
               AT_SYMLINK_FOLLOW) != 0) {
      fail_to_write();
    }
    draft_name_ = name;
  }
  file_uses.forget(regular_file(target_));
  if (close(file_.release()) != 0 || rename(draft_name_.c_str(), target_.c_str()) != 0) {
    fail_to_write();
  }
  draft_name_.clear();
}

void OutputFile::fail_to_write() const {
  fail("{}: cannot write: {}", name_.string(), std::strerror(errno));
}

}  // namespace weft::support

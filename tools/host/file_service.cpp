#include "tools/host/file_service.hpp"

#include <fcntl.h>
#include <linux/openat2.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <utility>

#include "sw/runtime/include/weft/protocol.h"
#include "tools/support/error.hpp"
#include "tools/support/output_file.hpp"

namespace weft::host {
namespace {

constexpr unsigned kOpenAttempts = 16;

int or_error(long result) { return result < 0 ? -errno : static_cast<int>(result); }

// A pipe, a socket or a device.
bool is_special(int folder, const std::string& name) {
  struct stat status{};
  return fstatat(folder, name.c_str(), &status, AT_SYMLINK_NOFOLLOW) == 0 &&
         !S_ISREG(status.st_mode) && !S_ISDIR(status.st_mode) && !S_ISLNK(status.st_mode);
}

}  // namespace

FileService::Handle::Handle(Handle&& other) noexcept : number_(std::exchange(other.number_, -1)) {}

FileService::Handle::~Handle() {
  if (number_ >= 0) ::close(number_);
}

FileService::FileService(std::filesystem::path folder) : folder_(std::move(folder)) {
  if (folder_.empty()) return;
  if (const Handle itself = open_inside(".", O_PATH); itself.number() < 0) {
    support::fail("--files {}: {}", folder_.string(), std::strerror(-itself.number()));
  }
}

// The kernel keeps the walk inside the folder, so no change to a link meanwhile can lead it out.
FileService::Handle FileService::open_inside(const std::string& path, int flags) const {
  if (folder_.empty()) return Handle(-ENOSYS);
  if (path.find('\0') != std::string::npos) return Handle(-EINVAL);
  Handle root(or_error(::open(folder_.c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC)));
  if (root.number() < 0) return root;

  const bool creates = (flags & O_CREAT) != 0 || (flags & O_TMPFILE) == O_TMPFILE;
  open_how how{.flags = static_cast<uint64_t>(flags | O_CLOEXEC),
               .mode = creates ? 0666U : 0U,
               .resolve = RESOLVE_BENEATH | RESOLVE_NO_MAGICLINKS};
  // EAGAIN says that a rename somewhere has raced with a `..` of the path.
  int result = -EAGAIN;
  for (unsigned attempt = 0; attempt < kOpenAttempts && result == -EAGAIN; ++attempt) {
    result = or_error(syscall(SYS_openat2, root.number(), path.c_str(), &how, sizeof how));
  }
  return Handle(result == -EXDEV ? -EACCES : result);
}

FileService::Entry FileService::find_entry(std::string path) const {
  while (path.size() > 1 && path.back() == '/') path.pop_back();
  const size_t name = path.rfind('/') + 1;  // 0 if there is no slash
  if (path.find('\0') != std::string::npos) return {Handle(-EINVAL), ""};
  Entry entry{open_inside(path.substr(0, name) + ".", O_PATH), path.substr(name)};
  if (entry.folder.number() >= 0 && is_special(entry.folder.number(), entry.name))
    return {Handle(-EACCES), ""};
  return entry;
}

int FileService::host_descriptor(int descriptor) const {
  const auto file = files_.find(descriptor);
  return file == files_.end() ? -1 : file->second.handle.number();
}

int FileService::open(const std::string& path, int flags) {
  int descriptor = kFirstDescriptor;
  while (files_.contains(descriptor)) ++descriptor;
  if (descriptor == WEFT_MAX_DESCRIPTORS) return -EMFILE;

  if (!folder_.empty()) support::check_programs_file(folder_ / path);

  // Opening a pipe would otherwise wait for its other end.
  Handle handle = open_inside(path, flags | O_NONBLOCK | O_NOCTTY);
  if (handle.number() == -ENXIO) return -EACCES;  // a socket, or a pipe that nobody reads
  if (handle.number() < 0) return handle.number();
  struct stat status{};
  if (fstat(handle.number(), &status) != 0) return -errno;
  if (!S_ISREG(status.st_mode)) return S_ISDIR(status.st_mode) ? -EISDIR : -EACCES;
  files_.emplace(descriptor, File{std::move(handle), path});
  return descriptor;
}

int FileService::close(int descriptor) { return files_.erase(descriptor) != 0 ? 0 : -EBADF; }

int FileService::read(int descriptor, std::span<char> bytes) {
  return or_error(::read(host_descriptor(descriptor), bytes.data(), bytes.size()));
}

int FileService::write(int descriptor, std::string_view bytes) {
  size_t done = 0;
  do {
    const int count =
        or_error(::write(host_descriptor(descriptor), bytes.data() + done, bytes.size() - done));
    if (count < 0) return count;
    done += count;
  } while (done < bytes.size());
  return static_cast<int>(done);
}

// The target's offsets have 32 bits.
int FileService::seek(int descriptor, int32_t offset, int whence) {
  if (whence != SEEK_SET && whence != SEEK_CUR && whence != SEEK_END) return -EINVAL;
  const int number = host_descriptor(descriptor);
  const off_t before = lseek(number, 0, SEEK_CUR);
  const off_t after = lseek(number, offset, whence);
  if (after <= INT32_MAX) return or_error(after);
  lseek(number, before, SEEK_SET);
  return -EOVERFLOW;
}

int FileService::remove(const std::string& path) {
  const auto [folder, name] = find_entry(path);
  if (folder.number() < 0) return folder.number();
  const int result = or_error(unlinkat(folder.number(), name.c_str(), 0));
  if (result != -EISDIR) return result;
  return or_error(unlinkat(folder.number(), name.c_str(), AT_REMOVEDIR));
}

int FileService::rename(const std::string& from, const std::string& to) {
  const Entry source = find_entry(from);
  const Entry target = find_entry(to);
  if (source.folder.number() < 0) return source.folder.number();
  if (target.folder.number() < 0) return target.folder.number();
  support::check_programs_file(folder_ / from);
  support::check_programs_file(folder_ / to);
  return or_error(renameat(source.folder.number(), source.name.c_str(), target.folder.number(),
                           target.name.c_str()));
}

std::string FileService::path_of(int descriptor) const {
  const auto file = files_.find(descriptor);
  return file == files_.end() ? "a closed file" : (folder_ / file->second.path).string();
}

}  // namespace weft::host

// The files of one folder, for a program on the target. No path leads out of that folder, whether
// it is absolute or goes through `..` or a symbolic link, and only regular files open.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>

namespace weft::host {

// Each call takes and returns what the POSIX call of its name does on the host, but that a failure
// is minus the errno. Descriptors are the service's own.
class FileService {
 public:
  static constexpr int kFirstDescriptor = 3;  // after the console's

  // With an empty path nothing opens. Throws support::Error if it is not a folder.
  explicit FileService(std::filesystem::path folder);

  int open(const std::string& path, int flags);
  int close(int descriptor);
  int read(int descriptor, std::span<char> bytes);
  int write(int descriptor, std::string_view bytes);  // all of them, or it fails
  int seek(int descriptor, int32_t offset, int whence);
  int remove(const std::string& path);  // a file, or an empty folder
  int rename(const std::string& from, const std::string& to);

  // As the program gave it, for messages.
  std::string path_of(int descriptor) const;

 private:
  // One of the host's descriptors, or minus the errno of the failure to open it.
  class Handle {
   public:
    explicit Handle(int number) : number_(number) {}
    Handle(Handle&& other) noexcept;
    Handle& operator=(Handle&&) = delete;
    ~Handle();

    int number() const { return number_; }

   private:
    int number_;
  };
  struct File {
    Handle handle;
    std::string path;
  };
  // A name in a folder, which is not followed if it is a link.
  struct Entry {
    Handle folder;
    std::string name;
  };

  Handle open_inside(const std::string& path, int flags) const;
  Entry find_entry(std::string path) const;
  int host_descriptor(int descriptor) const;  // -1 if it is not open

  std::filesystem::path folder_;
  std::map<int, File> files_;
};

}  // namespace weft::host

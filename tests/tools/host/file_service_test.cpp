#include "tools/host/file_service.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <array>
#include <cerrno>

#include "tests/support/catch.hpp"
#include "tests/support/workspace.hpp"

namespace {

namespace fs = std::filesystem;

// The folder `in`, with links of every sort, beside a file that must stay out of reach.
struct Folder {
  static fs::path prepare(const weft::test::Workspace& workspace) {
    fs::create_directories(workspace.path("in/sub"));
    workspace.write("secret", "kept");
    workspace.write("in/plain", "text");
    fs::create_symlink("../plain", workspace.path("in/sub/inner"));
    fs::create_symlink("../secret", workspace.path("in/relative"));
    fs::create_symlink(workspace.path("secret"), workspace.path("in/absolute"));
    fs::create_symlink("../new", workspace.path("in/dangling"));
    fs::create_directory_symlink("..", workspace.path("in/up"));
    return workspace.path("in");
  }

  std::string contents(const std::string& path) {
    std::array<char, 16> bytes{};
    const int count = files.read(files.open(path, O_RDONLY), bytes);
    return count < 0 ? "unreadable" : std::string(bytes.data(), count);
  }

  weft::test::Workspace workspace;
  weft::host::FileService files{prepare(workspace)};
};

}  // namespace

TEST_CASE_METHOD(Folder, "paths and links that stay in the folder of files work") {
  CHECK(contents("plain") == "text");
  CHECK(contents("./sub/../plain") == "text");
  CHECK(contents("sub/inner") == "text");
  CHECK(files.rename("plain", "sub/é moved") == 0);
  CHECK(workspace.read("in/sub/é moved") == "text");
  CHECK(files.remove("sub") == -ENOTEMPTY);
  CHECK(files.remove("sub/inner") == 0);
  CHECK(files.remove("sub/é moved") == 0);
  CHECK(files.remove("sub/") == 0);
}

TEST_CASE_METHOD(Folder, "no path leads out of the folder of files") {
  const std::string absolute = workspace.path("secret");
  for (const std::string& path :
       std::vector<std::string>{"../secret", "sub/../../secret", absolute, "up/secret", "../new"}) {
    CAPTURE(path);
    CHECK(files.open(path, O_RDWR | O_CREAT | O_TRUNC) == -EACCES);
    CHECK(files.remove(path) == -EACCES);
    CHECK(files.rename(path, "stolen") == -EACCES);
    CHECK(files.rename("plain", path) == -EACCES);
  }
  for (const std::string link : {"relative", "absolute", "dangling"}) {
    CAPTURE(link);
    CHECK(files.open(link, O_RDWR | O_CREAT | O_TRUNC) == -EACCES);
    CHECK(files.remove(link) == 0);  // the link itself
  }
  for (const std::string folder : {"..", ".", "", "/", "sub/../.."}) {
    CAPTURE(folder);
    CHECK(files.remove(folder) < 0);
    CHECK(files.rename(folder, "stolen") < 0);
  }
  CHECK(files.open(std::string("plain\0x", 7), O_RDONLY) == -EINVAL);
  CHECK(workspace.read("secret") == "kept");
  CHECK_FALSE(workspace.has("new"));
}

TEST_CASE_METHOD(Folder, "only regular files open, and only so many") {
  REQUIRE(mkfifo(workspace.path("in/pipe").c_str(), 0600) == 0);
  CHECK(files.open("pipe", O_RDONLY) == -EACCES);
  CHECK(files.open("pipe", O_WRONLY) == -EACCES);
  CHECK(files.remove("pipe") == -EACCES);
  CHECK(files.rename("pipe", "moved") == -EACCES);
  CHECK(files.rename("plain", "pipe") == -EACCES);
  CHECK(files.open("sub", O_RDONLY) == -EISDIR);
  for (int descriptor = 3; descriptor < 32; ++descriptor) {
    REQUIRE(files.open("plain", O_RDONLY) == descriptor);
  }
  CHECK(files.open("plain", O_WRONLY | O_TRUNC) == -EMFILE);
  CHECK(files.write(7, "x") == -EBADF);
  CHECK(files.close(7) == 0);
  CHECK(contents("plain") == "text");
}

TEST_CASE_METHOD(Folder, "a seek beyond 32 bits fails and does not move") {
  const int file = files.open("plain", O_RDONLY);
  CHECK(files.seek(file, INT32_MAX, SEEK_SET) == INT32_MAX);
  CHECK(files.seek(file, 1, SEEK_CUR) == -EOVERFLOW);
  CHECK(files.seek(file, 0, SEEK_CUR) == INT32_MAX);
}

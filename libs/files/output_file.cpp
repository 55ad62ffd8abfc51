#include "files/output_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <sys/file.h>
#include <cerrno>
#include <cstdio>

#include "files/path_text.hpp"

namespace chaoscrypt {
namespace {

bool isStandardOutput(const std::string& path) {
  return path == "-" || path == "/dev/stdout";
}

#ifdef __EMSCRIPTEN__
constexpr bool kHasNamelessFiles = false;

/// A page has one thread, and its files to itself.
bool renameWithoutReplacing(const char* from, const char* to) {
  requireFree(to);
  return std::rename(from, to) == 0;
}
#else
constexpr bool kHasNamelessFiles = true;

/// Not every file system knows RENAME_NOREPLACE (NFS), and not every one has links (FAT). After a failure
/// errno has the cause. After a success `from` may remain, as a second name.
bool renameWithoutReplacing(const char* from, const char* to) {
  if (renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_NOREPLACE) == 0) return true;
  if (errno != EINVAL && errno != ENOSYS) return false;
  if (link(from, to) == 0) return true;
  if (errno == EEXIST) return false;
  requireFree(to);
  return std::rename(from, to) == 0;
}

#endif

Descriptor openFolderOf(const std::string& path) {
  return Descriptor(open(folderOf(path).c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

/// The user may delete the original next, so a name must outlast a power cut too. Some file systems cannot
/// flush a folder, and the file is complete either way.
void flushFolder(const Descriptor& folder) {
  if (folder.isOpen()) fsync(folder.number());
}

void removeIfThere(const std::string& path) {
  if (unlink(path.c_str()) != 0 && errno != ENOENT) throw systemFailure(path, "replaced");
}

}  // namespace

bool isStream(const std::string& path) {
  struct stat status {};
  return isStandardOutput(path) ||
         (stat(path.c_str(), &status) == 0 && (S_ISFIFO(status.st_mode) || S_ISCHR(status.st_mode)));
}

bool isFile(const std::string& path) {
  struct stat status {};
  return path != "-" && stat(path.c_str(), &status) == 0 && S_ISREG(status.st_mode);
}

bool isTaken(const std::string& path) {
  struct stat status {};
  return !isStream(path) && lstat(path.c_str(), &status) == 0;
}

void requireFree(const std::string& path) {
  if (isTaken(path)) throw AlreadyExists(path);
}

void makeFolders(const std::string& folder, Access access) {
  for (std::size_t end = 0; end != std::string::npos;) {
    end = folder.find('/', end + 1);
    const std::string part = folder.substr(0, end);
    struct stat status {};
    if (stat(part.c_str(), &status) == 0 && S_ISDIR(status.st_mode)) continue;
    // Another thread or machine may make it first.
    if (mkdir(part.c_str(), access == Access::OwnerOnly ? 0700 : 0777) == 0) continue;
    if (errno != EEXIST || stat(part.c_str(), &status) != 0 || !S_ISDIR(status.st_mode))
      throw systemFailure(part, "made a folder");
  }
}

void Inputs::add(const std::string& path) {
  struct stat status {};
  if ((path == "-" ? fstat(STDIN_FILENO, &status) : stat(path.c_str(), &status)) == 0 &&
      S_ISREG(status.st_mode))
    files_.emplace(status.st_dev, status.st_ino);
}

bool Inputs::contains(const std::string& path) const {
  struct stat status {};
  return path != "-" && stat(path.c_str(), &status) == 0 && files_.count({status.st_dev, status.st_ino}) > 0;
}

void Inputs::protect(const std::string& output, ErrorCode code) const {
  if (contains(output))
    throw FileError(output, "is an input of this run, which is never replaced. Write elsewhere.", code);
}

OutputFile::OutputFile(const std::string& path, Access access, bool replace, Unfinished unfinished)
    : DraftFile(Descriptor(), path == "-" ? "standard output" : path),
      path_(path),
      replace_(replace),
      stream_(isStream(path_)) {
  if (stream_) {
    descriptor_ = memoryFile(name());
    return;
  }
  if (!replace) requireFree(path_);
  const mode_t mode = access == Access::OwnerOnly ? 0600 : 0666;
  if (unfinished == Unfinished::Part) {
    // A name can have 255 bytes.
    part_ = inFolder(folderOf(path_), fileNameOf(path_).substr(0, 240) + ".part-XXXXXX");
    descriptor_ = Descriptor(mkostemp(part_.data(), O_CLOEXEC));
    if (!descriptor_.isOpen()) throw systemFailure(name(), "written");
    const mode_t mask = umask(0077);
    umask(mask);
    fchmod(descriptor(), mode & ~mask);  // A memory card's file system has no modes, and may refuse.
    return;
  }
  // A file without a name is gone even after SIGKILL. Naming it later goes through /proc.
  if (kHasNamelessFiles && ::access("/proc/self/fd", X_OK) == 0)
    descriptor_ = Descriptor(open(folderOf(path_).c_str(), O_TMPFILE | O_RDWR | O_CLOEXEC, mode));
  if (descriptor_.isOpen()) return;
  temporary_ = std::make_unique<TemporaryName>(folderOf(path_));
  descriptor_ = Descriptor(open(temporary_->path(), O_CREAT | O_EXCL | O_RDWR | O_CLOEXEC, mode));
  if (!descriptor_.isOpen()) throw systemFailure(name(), "written");
}

OutputFile::~OutputFile() {
  if (descriptor_.isOpen() && !part_.empty() && lseek(descriptor(), 0, SEEK_END) == 0) unlink(part_.c_str());
}

std::string OutputFile::draftPath() const {
  if (!part_.empty()) return part_;
  return temporary_ ? temporary_->path() : "/proc/self/fd/" + std::to_string(descriptor());
}

bool OutputFile::goesToTerminal() const {
  return isStandardOutput(path_) && isatty(STDOUT_FILENO) != 0;
}

void OutputFile::commit() {
  if (stream_) return sendToStream();
  flush();
  giveName();
  forgetDraft();
  flushFolder(openFolderOf(path_));
}

void OutputFile::commitWith(OutputFile* companion, const std::string& companionPath) {
  if (stream_) return sendToStream();
  flush();
  if (companion != nullptr) companion->flush();

  // Where folders cannot be locked, a run that replaces nothing still fails at the first name.
  const Descriptor folder = openFolderOf(path_);
  flock(folder.number(), LOCK_EX);
  if (!replace_) {
    requireFree(path_);
    requireFree(companionPath);
  } else if (companion != nullptr || isTaken(companionPath)) {
    removeIfThere(path_);
    if (companion == nullptr) removeIfThere(companionPath);
  }
  if (companion != nullptr) {
    companion->giveName();
    companion->forgetDraft();
  }
  giveName();
  forgetDraft();
  flock(folder.number(), LOCK_UN);
  flushFolder(folder);
}

void OutputFile::flush() const {
  if (fsync(descriptor_.number()) != 0) throw systemFailure(name(), "written");
}

void OutputFile::forgetDraft() {
  temporary_.reset();
  if (!part_.empty()) unlink(std::exchange(part_, "").c_str());
}

void OutputFile::sendToStream() const {
  const Descriptor stream(isStandardOutput(path_) ? dup(STDOUT_FILENO)
                                                  : open(path_.c_str(), O_WRONLY | O_CLOEXEC | O_NOCTTY));
  if (!stream.isOpen() || lseek(descriptor_.number(), 0, SEEK_SET) != 0)
    throw systemFailure(name(), "written");
  copyAll(descriptor_.number(), stream.number(), name());
}

void OutputFile::giveName() {
  const auto check = [this](bool succeeded) {
    if (succeeded) return;
    if (errno == EEXIST) throw AlreadyExists(path_);
    throw systemFailure(name(), "written");
  };
  if (!temporary_ && part_.empty()) {
    const std::string self = draftPath();
    const auto linkAs = [&self](const char* to) {
      return linkat(AT_FDCWD, self.c_str(), AT_FDCWD, to, AT_SYMLINK_FOLLOW) == 0;
    };
    if (linkAs(path_.c_str())) return;
    check(replace_ && errno == EEXIST);
    temporary_ = std::make_unique<TemporaryName>(folderOf(path_));
    check(linkAs(temporary_->path()));
  }
  const std::string draft = draftPath();
  check(replace_ ? std::rename(draft.c_str(), path_.c_str()) == 0
                 : renameWithoutReplacing(draft.c_str(), path_.c_str()));
}

}  // namespace chaoscrypt

#include "files/input_file.hpp"

#include <fcntl.h>
#include <sys/stat.h>

#include <algorithm>
#include <cerrno>
#include <cstring>

namespace chaoscrypt {
namespace {

Descriptor openSeekable(const std::string& path) {
  const std::string name = inputName(path);
  Descriptor file(path == "-" ? dup(STDIN_FILENO) : open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOCTTY));
  struct stat status {};
  if (!file.isOpen() || fstat(file.number(), &status) != 0) throw systemFailure(name, "read");
  // Files under /proc report no size.
  if (S_ISREG(status.st_mode) && status.st_size > 0 && lseek(file.number(), 0, SEEK_CUR) == 0) return file;
  if (isatty(file.number()) != 0)
    throw FileError(name, "is a terminal. Name a file, or pipe one in.", ErrorCode::BadArgument);
  // A device such as /dev/zero has no end. /dev/null is an empty file.
  if (S_ISBLK(status.st_mode) || S_ISCHR(status.st_mode)) {
    std::uint8_t byte = 0;
    if (read(file.number(), &byte, 1) != 0) throw FileError(name, "is a device, not a file.");
  }
  Descriptor copy = memoryFile(name);
  copyAll(file.number(), copy.number(), name);
  return copy;
}

std::uint64_t sizeOf(const Descriptor& file, const std::string& name) {
  struct stat status {};
  if (fstat(file.number(), &status) != 0) throw systemFailure(name, "read");
  return status.st_size;
}

}  // namespace

std::string inputName(const std::string& path) {
  return path == "-" ? "standard input" : path;
}

InputFile::InputFile(const std::string& path) : InputFile(openSeekable(path), inputName(path)) {}

InputFile::InputFile(Descriptor regularFile, std::string name)
    : descriptor_(std::move(regularFile)), name_(std::move(name)), size_(sizeOf(descriptor_, name_)) {}

void InputFile::read(std::uint64_t offset, void* bytes, std::size_t count) const {
  for (std::size_t done = 0; done < count;) {
    const ssize_t got = pread(descriptor(), static_cast<char*>(bytes) + done, count - done,
                              static_cast<off_t>(offset + done));
    if (got == 0) throw FileError(name_, "became shorter while it was being read.");
    if (got < 0 && errno != EINTR) throw systemFailure(name_, "read");
    if (got > 0) done += got;
  }
}

Bytes InputFile::bytesAt(std::uint64_t offset, std::uint64_t count) const {
  Bytes bytes(offset < size_ ? std::min(count, size_ - offset) : 0);
  read(offset, bytes.data(), bytes.size());
  return bytes;
}

bool InputFile::equals(ByteSpan bytes) const {
  if (size_ != bytes.size) return false;
  SecretBytes piece(1 << 16);
  for (std::size_t offset = 0; offset < bytes.size; offset += piece.size()) {
    const std::size_t count = std::min(piece.size(), bytes.size - offset);
    read(offset, piece.data(), count);
    if (std::memcmp(piece.data(), bytes.data + offset, count) != 0) return false;
  }
  return true;
}

}  // namespace chaoscrypt

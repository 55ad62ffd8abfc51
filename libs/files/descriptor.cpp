#include "files/descriptor.hpp"

#include <sys/mman.h>

#include <cerrno>

namespace chaoscrypt {

Descriptor memoryFile(const std::string& name) {
  Descriptor file(memfd_create("chaoscrypt", MFD_CLOEXEC));
  if (!file.isOpen()) throw systemFailure(name, "held in memory");
  return file;
}

void writeAll(int descriptor, ByteSpan bytes, const std::string& name) {
  for (std::size_t done = 0; done < bytes.size;) {
    const ssize_t count = write(descriptor, bytes.data + done, bytes.size - done);
    if (count < 0 && errno != EINTR) throw systemFailure(name, "written");
    if (count > 0) done += count;
  }
}

void copyAll(int from, int to, const std::string& name) {
  SecretBytes buffer(1 << 16);
  while (true) {
    const ssize_t count = read(from, buffer.data(), buffer.size());
    if (count == 0) return;
    if (count < 0 && errno != EINTR) throw systemFailure(name, "read");
    if (count > 0) writeAll(to, {buffer.data(), static_cast<std::size_t>(count)}, name);
  }
}

}  // namespace chaoscrypt

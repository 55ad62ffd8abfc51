// What the engine and imageio ask of Linux, in a worker: one thread, files in memory, and no HEIF codec.
#include <fcntl.h>
#include <sys/mman.h>

#include "base/parallel.hpp"
#include "imageio/decoder.hpp"
#include "values.hpp"

int memfd_create(const char* name, unsigned /*flags*/) {
  const int descriptor = open(name, O_RDWR | O_CREAT | O_EXCL, 0600);
  unlink(name);
  return descriptor;
}

int sync_file_range(int /*descriptor*/, off_t /*offset*/, off_t /*count*/, unsigned /*flags*/) {
  return 0;
}

namespace chaoscrypt {

int threadCount(std::uint64_t /*bytes*/, int /*requested*/) {
  return 1;
}

void onThreads(int /*threads*/, const std::function<void()>& work) {
  work();
}

void inParallel(std::size_t count, int /*threads*/, const std::function<void(std::size_t)>& work) {
  for (std::size_t index = 0; index < count; ++index) work(index);
}

imageio::Description imageio::decodeHeif(const InputFile& /*file*/, const RowSink& /*sink*/) {
  throw web::HeifFile();
}

}  // namespace chaoscrypt

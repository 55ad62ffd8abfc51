#include "files/draft_file.hpp"

#include <fcntl.h>

namespace chaoscrypt {

void DraftFile::write(ByteSpan bytes) {
  writeAll(descriptor(), bytes, name_);
  wrote(bytes.size);
}

void DraftFile::wrote(std::size_t bytes) {
  constexpr std::uint64_t kFlushStep = 8 << 20;
  unflushed_ += bytes;
  if (unflushed_ < kFlushStep) return;
  sync_file_range(descriptor(), 0, 0, SYNC_FILE_RANGE_WRITE);  // Any error comes up again in fsync.
  unflushed_ = 0;
}

void DraftFile::writeVerified(ByteSpan bytes) {
  write(bytes);
  if (!readBack().equals(bytes)) refuseReadBack();
}

void DraftFile::refuseReadBack() const {
  throw FileError(name_, "does not read back as it was written, so it was not kept. Try another disk.");
}

}  // namespace chaoscrypt

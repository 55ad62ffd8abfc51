#include "job/video/archive/writer.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "job/video/signatures.hpp"

namespace chaoscrypt::job::video::archive {
namespace {

using State = Segment::State;

/// In microseconds of footage. Only a power cut loses what is not flushed.
constexpr std::int64_t kBetweenFlushes = 900'000;
constexpr off_t kStateBytes = kCheckpointPlaces * kCheckpointBytes;
/// The state file takes so much more, and gives it up when the index must be written on a full disk.
constexpr off_t kReserveBytes = 128 << 10;

void require(bool succeeded, const std::string& path) {
  if (!succeeded) throw systemFailure(path, "written");
}

}  // namespace

Writer::Writer(WriterOptions options, std::int64_t now) : options_(std::move(options)) {
  makeFolders(folder(), Access::Usual);
  const std::string path = inFolder(folder(), kStateName);
  state_ = Descriptor(::open(path.c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666));
  require(state_.isOpen(), folder());
  if (flock(state_.number(), LOCK_EX | LOCK_NB) != 0) {
    if (errno != EWOULDBLOCK) throw systemFailure(path, "locked");
    throw FileError(folder(), "another recorder is writing to it. Give each camera a folder of its own.");
  }
  recover(now, Outage::Cause::Killed);
}

void Writer::recover(std::int64_t now, Outage::Cause cause) {
  if (open_ && open_->segment.bytes == 0)
    unlink(open_->segment.pathIn(folder()).c_str());  // It has no piece.
  open_.reset();
  require(ftruncate(state_.number(), kStateBytes) == 0, folder());
  file_.emplace(folder(), options_.key.get(), now, options_.log);
  index().outages.clear();
  if (!index().deleted.empty()) remove(index().deleted.back());
  keptBytes_ = 0;
  for (const Segment& segment : index().kept) keptBytes_ += segment.bytes;
  recoverSegment();
  if (index().footageEnd && !index().lasting) interrupt(now, cause);
  tidy(now);
  posix_fallocate(state_.number(), 0, kStateBytes + kReserveBytes);  // On a full disk there is no reserve.
}

void Writer::recoverSegment() {
  const std::optional<signing::PublicKey> signer =
      options_.key ? std::optional(options_.key->publicKey()) : std::nullopt;
  for (const Checkpoint& checkpoint : readCheckpoints(folder(), signer)) {
    const bool isNext =
        file_->wasRebuilt() ? isFile(checkpoint.segment.pathIn(folder())) : checkpoint.follows(index());
    const std::optional<std::string> path = isNext ? checkpoint.findIn(folder()) : std::nullopt;
    if (!path) continue;
    Segment segment = checkpoint.segment;
    const Descriptor file(::open(path->c_str(), O_RDWR | O_CLOEXEC | O_NOFOLLOW));
    require(file.isOpen() && ftruncate(file.number(), static_cast<off_t>(segment.bytes)) == 0 &&
                fdatasync(file.number()) == 0,
            *path);
    signing::Digest digest;
    if (digest.add(InputFile(Descriptor(dup(file.number())), *path)).text() != segment.digest) continue;
    if (!index().unfinished) append(index().open(segment));
    segment.state = State::Recovered;
    publish(segment, *path, digest);
    return options_.log({Event::Kind::Recovered, segment.name});
  }
  if (const std::optional<Segment> lost = index().unfinished) {
    append(index().giveUp());
    options_.log({Event::Kind::Unrecovered, lost->name});
  }
}

std::string Writer::open(std::int64_t start, bool continues) {
  Segment segment{"", start, start, 0, "", continues, State::Unfinished};
  // A clock that was set back can give a time twice.
  for (int attempt = 1;; ++attempt) {
    segment.name = segmentName(start, attempt);
    const std::string named = inFolder(folder(), segment.name);
    if (isTaken(named) || isTaken(signatureOf(named))) continue;
    std::string path = segment.pathIn(folder());
    Descriptor file(::open(path.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (!file.isOpen() && errno == EEXIST) continue;
    require(file.isOpen(), path);
    open_ = Open{segment, std::move(file), signing::Digest()};
    return path;
  }
}

void Writer::advance(std::int64_t end) {
  Segment& segment = open_->segment;
  const std::string path = segment.pathIn(folder());
  open_->digest.add(InputFile(Descriptor(dup(open_->file.number())), path));
  segment.end = std::max({end, segment.end, segment.start + 1});
  segment.bytes = open_->digest.size();
  segment.digest = open_->digest.text();
  const std::string text = Checkpoint{index().id, index().closed, segment}.text(options_.key.get());
  const auto offset = static_cast<off_t>(place_ * kCheckpointBytes);
  require(pwrite(state_.number(), text.data(), text.size(), offset) == static_cast<ssize_t>(text.size()),
          path);
  if (segment.end < open_->nextFlush) return;
  require(fdatasync(open_->file.number()) == 0 && fdatasync(state_.number()) == 0, path);
  open_->nextFlush = segment.end + kBetweenFlushes;
  place_ = (place_ + 1) % kCheckpointPlaces;
  // The index names a segment only once it can be recovered.
  if (index().unfinished) return;
  const Descriptor names(::open(folder().c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
  fsync(names.number());  // Not every file system can.
  append(index().open(segment));
  options_.log({Event::Kind::Opened, segment.name});
}

void Writer::close() {
  open_->nextFlush = 0;
  advance(open_->segment.end);
  Segment segment = open_->segment;
  const std::string path = segment.pathIn(folder());
  segment.state = State::Finished;
  publish(segment, path, open_->digest);
  open_.reset();
}

void Writer::publish(const Segment& segment, const std::string& path, const signing::Digest& digest) {
  const std::string named = segment.pathIn(folder());
  if (path != named) {
    // The folder is locked, so no other recorder takes the name in between.
    requireFree(named);
    require(rename(path.c_str(), named.c_str()) == 0, named);
  }
  if (options_.key && !isTaken(signatureOf(named))) {
    OutputFile signature(signatureOf(named), Access::Usual, /*replace=*/false);
    signature.write(options_.key->sign(kSignsVideo, digest));
    signature.commit();
  }
  append(index().close(segment));
  keptBytes_ += segment.bytes;
}

void Writer::interrupt(std::int64_t now, Outage::Cause cause) {
  append(index().interrupt(now, cause));
}

void Writer::gap(std::int64_t start, std::int64_t end) {
  append(index().gap(start, end));
}

void Writer::append(const std::string& lines) {
  file_->append(lines);
  for (const Outage& outage : std::exchange(index().outages, {}))
    options_.log({Event::Kind::OutageOver, "", 0, outage});
  // Only what may have to be deleted stays in memory.
  index().deleted = {};
  if (!options_.retention.deletes()) index().kept = {};
}

void Writer::tidy(std::int64_t now) {
  const std::uint64_t bytes = keptBytes_ + (open_ ? open_->segment.bytes : 0);
  for (std::size_t due = options_.retention.due(index().kept, bytes, Disk::of(folder()), now); due > 0;
       --due) {
    const Segment oldest = index().kept.front();
    append(index().deleteOldest(now));
    keptBytes_ -= oldest.bytes;
    remove(oldest);
  }
}

/// A file of another size is not the one that was recorded, and stays.
void Writer::remove(const Segment& segment) const {
  const std::string path = segment.pathIn(folder());
  struct stat status {};
  if (lstat(path.c_str(), &status) == 0) {
    if (static_cast<std::uint64_t>(status.st_size) != segment.bytes) return;
    if (unlink(path.c_str()) != 0) throw systemFailure(path, "deleted");
    options_.log({Event::Kind::Deleted, segment.name});
  }
  unlink(signatureOf(path).c_str());
}

}  // namespace chaoscrypt::job::video::archive

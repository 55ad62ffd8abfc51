#include "job/video/archive/index_file.hpp"

#include <fcntl.h>

#include "chaoscrypt/digest.hpp"
#include "chaoscrypt/forms/veiled_video.hpp"
#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "job/video/archive/archive.hpp"
#include "job/video/signatures.hpp"

namespace chaoscrypt::job::video::archive {
namespace {

constexpr std::size_t kIdDigits = 32;

std::optional<Index> parsed(std::string_view text) try {
  return Index::parse(text, Index::Chain::Checked);
} catch (const Error& error) {
  if (error.code() != ErrorCode::Damaged) throw;
  return std::nullopt;
}

void requireSigner(const std::string& folder, const std::string& found, const std::string& wanted) {
  if (found == wanted) return;
  throw FileError(folder,
                  found == kNoSigner ? "was recorded without a signing key. Record into a new folder to sign."
                                     : "is signed by the key " + found +
                                           ". Sign with that key, or record into a new folder.",
                  ErrorCode::BadArgument);
}

}  // namespace

IndexFile::IndexFile(const std::string& folder, const signing::PrivateKey* key, std::int64_t now,
                     const Log& log)
    : path_(inFolder(folder, kIndexName)),
      key_(key),
      signer_(key != nullptr ? key->publicKey().fingerprint() : kNoSigner) {
  if (!load()) create(now, log);
  file_ = Descriptor(open(path_.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC | O_NOFOLLOW));
  // What a kill left after the signed lines is written again by the recovery.
  if (!file_.isOpen() || ftruncate(file_.number(), static_cast<off_t>(digest_.size())) != 0)
    throw systemFailure(path_, "written");
}

bool IndexFile::load() {
  if (!isFile(path_)) return false;
  const Bytes bytes = InputFile(path_).contents();
  const std::string_view text = ByteSpan(bytes).text();
  if (const std::optional<Index> head = parsed(text.substr(0, text.find('\n') + 1)))
    requireSigner(folderOf(path_), head->signer, signer_);
  std::size_t length = text.rfind('\n') + 1;
  if (key_ != nullptr) {
    const std::optional<signing::Signature> signature = readSignature(path_);
    length = signature ? signedLength(text, *signature, key_->publicKey()).value_or(0) : 0;
  }
  std::optional<Index> index = parsed(text.substr(0, length));
  if (!index) return false;
  index_ = std::move(*index);
  digest_.add(text.substr(0, length));
  return true;
}

void IndexFile::create(std::int64_t now, const Log& log) {
  const std::string folder = folderOf(path_);
  const Listing found = rebuild(folder);
  std::string old;
  if (isTaken(path_)) {
    for (int attempt = 1; old.empty() || isTaken(old); ++attempt)
      old = inFolder(folder, "damaged-index-" + std::to_string(attempt) + ".txt");
    if (rename(path_.c_str(), old.c_str()) != 0) throw systemFailure(path_, "put aside");
  }
  if (!old.empty() && isTaken(signatureOf(path_)) &&
      rename(signatureOf(path_).c_str(), signatureOf(old).c_str()) != 0)
    throw systemFailure(signatureOf(path_), "put aside");

  std::string text = index_.begin(sha256Text(veiled_video::newRecordingId()).substr(0, kIdDigits), signer_);
  rebuilt_ = !old.empty() || !found.segments.empty();
  if (rebuilt_) text += index_.markRebuilt(now);
  for (const Segment& segment : found.segments) {
    if (segment.state == Segment::State::Found) text += index_.close(segment);
  }
  digest_.add(text);
  sign();
  OutputFile file(path_, Access::Usual, /*replace=*/false);
  file.write(text);
  file.commit();
  if (rebuilt_) log({Event::Kind::IndexRebuilt, old});
}

void IndexFile::append(const std::string& lines) {
  writeAll(file_.number(), lines, path_);
  if (fdatasync(file_.number()) != 0) throw systemFailure(path_, "written");
  digest_.add(lines);
  sign();
}

void IndexFile::sign() const {
  if (key_ == nullptr) return;
  OutputFile file(signatureOf(path_), Access::Usual, /*replace=*/true);
  file.write(key_->sign(kSignsIndex, digest_));
  file.commit();
}

}  // namespace chaoscrypt::job::video::archive

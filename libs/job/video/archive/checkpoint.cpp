#include "job/video/archive/checkpoint.hpp"

#include <fcntl.h>

#include <tuple>

#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "job/video/archive/words.hpp"

namespace chaoscrypt::job::video::archive {
namespace {

constexpr std::string_view kMagic = "chaoscrypt-checkpoint";

}  // namespace

std::string Checkpoint::text(const signing::PrivateKey* key) const {
  std::string text =
      lineOf({kMagic, "1", archive, std::to_string(closed), openingOf(segment), closingOf(segment)}) + '\n';
  if (key != nullptr) text += key->sign(kMagic, signing::Digest().add(text));
  text.resize(kCheckpointBytes, '\n');
  return text;
}

std::optional<std::string> Checkpoint::findIn(const std::string& folder) const {
  for (const std::string& path : {segment.pathIn(folder), inFolder(folder, segment.name)}) {
    Descriptor file(isFile(path) ? open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NOFOLLOW) : -1);
    if (file.isOpen() &&
        signing::Digest().add(InputFile(std::move(file), path), segment.bytes).text() == segment.digest)
      return path;
  }
  return std::nullopt;
}

std::vector<Checkpoint> readCheckpoints(const std::string& folder,
                                        const std::optional<signing::PublicKey>& signer) {
  std::vector<Checkpoint> checkpoints;
  const std::string path = inFolder(folder, kStateName);
  for (std::size_t place = 0; place < kCheckpointPlaces && isFile(path); ++place) {
    const Bytes bytes = InputFile(path).bytesAt(place * kCheckpointBytes, kCheckpointBytes);
    const std::string_view text = ByteSpan(bytes).text();
    const std::string_view line = text.substr(0, text.find('\n'));
    Words words(line);
    words.require(words.word() == kMagic && words.number() == 1);
    Checkpoint checkpoint{std::string(words.word()), static_cast<std::uint64_t>(words.number()),
                          readOpening(words)};
    readClosing(words, checkpoint.segment);
    if (words.tookAll() &&
        (!signer || signing::Signature(text).holds(*signer, kMagic,
                                                   signing::Digest().add(text.substr(0, line.size() + 1)))))
      checkpoints.push_back(std::move(checkpoint));
  }
  std::sort(checkpoints.begin(), checkpoints.end(), [](const Checkpoint& one, const Checkpoint& other) {
    return std::tie(one.closed, one.segment.bytes) > std::tie(other.closed, other.segment.bytes);
  });
  return checkpoints;
}

}  // namespace chaoscrypt::job::video::archive

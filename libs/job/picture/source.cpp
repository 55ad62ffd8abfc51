#include "job/picture/source.hpp"

#include "chaoscrypt/packed_file.hpp"

namespace chaoscrypt::job {
namespace {

constexpr std::uint8_t kVersion = 1;

}  // namespace

Source Source::read(InputFile file, const std::string& path, const imageio::ReadOptions& options,
                    const imageio::CodecFor& codecFor) {
  try {
    std::optional<imageio::Picture> onDevice;
    if (codecFor) onDevice = imageio::readOnDevice(file, options, codecFor);
    imageio::Picture picture = onDevice ? std::move(*onDevice) : imageio::readPicture(file, options);
    return {path, std::move(file), std::move(picture)};
  } catch (const imageio::UnreadableImage& refusal) {
    if (refusal.remedy() != Remedy::None) throw;
    throw refusal.withRemedy(Remedy::HideAsFile);
  }
}

std::optional<SealedSource> SealedSource::parse(ByteSpan attachment) {
  if (attachment.size < 2 || attachment.data[0] != kVersion || attachment.data[1] > attachment.size - 2)
    return std::nullopt;
  const std::string_view rest = attachment.text().substr(2);
  return SealedSource{harmlessName(rest.substr(0, attachment.data[1])), rest.substr(attachment.data[1])};
}

Bytes SealedSource::encode() const {
  const std::string stored = name.substr(name.rfind('/') + 1, 255);
  Bytes bytes{kVersion, static_cast<std::uint8_t>(stored.size())};
  for (const ByteSpan part : {ByteSpan(stored), contents})
    bytes.insert(bytes.end(), part.begin(), part.end());
  return bytes;
}

}  // namespace chaoscrypt::job

#include "job/picture/source.hpp"

#include "chaoscrypt/packed_file.hpp"

namespace chaoscrypt::job {
namespace {

constexpr std::uint8_t kVersion = 1;

}  // namespace

Source Source::read(InputFile file, const std::string& path, const imageio::ReadOptions& options) {
  try {
    imageio::Picture picture = imageio::readPicture(file, options);
    return {path, std::move(file), std::move(picture)};
  } catch (const imageio::UnreadableImage& refusal) {
    if (refusal.remedy() != Remedy::None) throw;
    throw refusal.withRemedy(Remedy::HideAsFile);
  }
}

Source Source::of(const Placed& pixels, Attachments metadata) {
  Source source;
  const ConstImageView view = pixels.onHost(source.picture.image);
  if (source.picture.image.empty()) source.picture.image = Image::copyOf(view);
  if (view.info.format.isBgr()) {
    Image rgb({view.info.width, view.info.height, view.info.format.withBlueFirst(false)});
    copyImage({rgb.info(), view.data, view.stride}, rgb.view());
    swapRedAndBlue(rgb.view());
    source.picture.image = std::move(rgb);
  }
  source.picture.metadata = std::move(metadata);
  return source;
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

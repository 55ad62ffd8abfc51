#include "core/unveiling.hpp"

#include "chaoscrypt/keyring.hpp"
#include "core/failure.hpp"
#include "core/new_file.hpp"
#include "core/translation.hpp"
#include "files/draft_file.hpp"
#include "files/path_text.hpp"
#include "imageio/image_reader.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/srgb.hpp"

namespace chaoscrypt::plugin {

std::optional<VeiledFile> findVeiledFile(const std::string& path) {
  if (!isFile(path)) return std::nullopt;
  const InputFile file(path);
  const std::string sidecar = path + kSidecarExtension;
  // A site may have removed every trace, and changed the format.
  if (!canBeVeiled(file.bytesAt(0, 16)) && !isFile(sidecar)) return std::nullopt;
  VeiledFile found{path, file.contents(), {}, {}};
  const Veil veil = findVeil(found.sealed);
  if (veil == Veil::None || veil == Veil::Trace) {
    if (!isFile(sidecar) && veil == Veil::None) return std::nullopt;
    if (!isFile(sidecar)) throw strippedVeil();
    found.picture = std::exchange(found.sealed, InputFile(sidecar).contents());
    if (findVeil(found.sealed) != Veil::Sidecar)
      throw Failure(tr("%s is damaged, or no picture's sidecar. Ask the sender for it again.", sidecar));
  }
  found.lock = lockOf(inspectVeiled(found.sealed));
  return found;
}

Unveiled unveil(const VeiledFile& file, const Keys& keys, bool salvage, Notices& notices,
                Progress& progress) {
  DecryptOptions options;
  options.recovery = salvage ? Recovery::Salvage : Recovery::Refuse;
  Unveiled unveiled;
  progress.await(tr("Deriving the key and decrypting"), [&] {
    unveiled = Keyring(keys.list).tryEach(
        [&](const Decryptor& key) { return chaoscrypt::unveil(key, file.sealed, options, file.picture); });
  });
  if (unveiled.shown == Shown::Changed) {
    notices.emplace_back(
        tr("What the file shows was changed since it was veiled, or is another picture. This is the original "
           "that was sealed."));
  }
  if (unveiled.shown == Shown::CutShort)
    notices.emplace_back(tr("The file is truncated or corrupt, but its original is whole."));
  return unveiled;
}

void requireSavable(const std::string& path, const VeiledFile& file, const Keys& keys) {
  requireNoInput(path, {file.path, file.path + kSidecarExtension, keys.file});
}

void saveOriginal(const Unveiled& unveiled, const std::string& path, bool replace) {
  writeFiles({{path, unveiled.original, true}}, replace);
}

Picture pictureOf(const Unveiled& unveiled, Notices& notices) {
  DraftFile file(unveiled.name.empty() ? tr("The original") : unveiled.name);
  file.write(unveiled.original);
  imageio::Picture decoded = imageio::readPicture(file.readBack());
  const ImageInfo info = decoded.image.info();
  const bool isSigned = info.format.sample == Sample::S8 || info.format.sample == Sample::S16 ||
                        info.format.sample == Sample::S32;
  if (info.format.layout == Layout::Cmyk || isSigned || decoded.metadata.count(imageio::kCicp) > 0) {
    decoded.image = imageio::toSrgb(std::move(decoded.image), decoded.metadata,
                                    Region::fromRects({}, info.width, info.height), kThreads);
    decoded.metadata.erase(imageio::kIcc);
    notices.emplace_back(
        tr("The original's colours were converted to 8-bit sRGB for GIMP. The original file keeps its own."));
  }
  const Rect all{0, 0, info.width, info.height};
  return {std::move(decoded.image),        Curve::NonLinear,        std::move(decoded.metadata), all, all,
          withoutExtension(unveiled.name), !decoded.grid.isPixels()};
}

}  // namespace chaoscrypt::plugin

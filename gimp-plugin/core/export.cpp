#include "core/export.hpp"

#include "chaoscrypt/decryptor.hpp"
#include "chaoscrypt/inspect.hpp"
#include "chaoscrypt/robust.hpp"
#include "chaoscrypt/veiled.hpp"
#include "core/failure.hpp"
#include "core/new_file.hpp"
#include "core/translation.hpp"
#include "files/path_text.hpp"
#include "imageio/shown_copy.hpp"

namespace chaoscrypt::plugin {
namespace {

using imageio::OutputFormat;

OutputFormat losslessFormat(PixelFormat pixels) {
  return holdsExactly(OutputFormat::Png, pixels) ? OutputFormat::Png : OutputFormat::Tiff;
}

/// The usual one comes first.
std::vector<OutputFormat> formatsFor(Form form, PixelFormat pixels) {
  switch (form) {
    case Form::Exact:
      return {losslessFormat(pixels), OutputFormat::Tiff};
    case Form::Robust:
    case Form::Veiled:
      break;
  }
  if (pixels.hasAlpha()) return {OutputFormat::Png, OutputFormat::Jpeg};
  return {OutputFormat::Jpeg, OutputFormat::Png};
}

std::optional<Decryptor> decryptorAmong(const Keys& keys) {
  for (const Key& key : keys.list) {
    if (key.kind() != Key::Kind::Recipient) return Decryptor(key);
  }
  return std::nullopt;
}

Bytes losslessCopy(const Source& source, Notices& notices) {
  const ConstImageView pixels = source.picture.pixels.view();
  DraftFile copy(originalName(source));
  for (const std::string& omitted : writeImage(copy, losslessFormat(pixels.info.format), pixels,
                                               source.picture.description, {INT_MAX, kThreads}))
    notices.push_back(tr("The sealed copy has no place for %s.", omitted));
  return copy.readBack().contents();
}

VeiledFiles veiledFiles(const Source& source, Image shown, const Keys& keys, const Choices& choices,
                        const Destination& destination, Notices& notices, Progress& progress) {
  const Origin& origin = source.origin;
  Bytes copy;
  if (origin.contents.empty())
    progress.await(tr("Making a lossless copy"), [&] { copy = losslessCopy(source, notices); });
  const Bytes& original = origin.contents.empty() ? copy : origin.contents;

  VeiledFiles files;
  progress.await(tr("Painting and encrypting"), [&] {
    const Region region = coverage(source, choices).region;
    imageio::Picture picture;
    picture.image = std::move(shown);
    picture.metadata = source.picture.description;
    imageio::ShownOptions look;
    look.format = imageio::formatOfName(destination.path).value();
    look.style = destination.paint;
    look.threads = kThreads;
    VeilOptions options;
    if (!origin.sideways) options.cipher.region = region;
    options.name = originalName(source);
    options.sidecar = destination.sidecar;
    files = veil(Sealer(keys.list), encodeShownCopy(std::move(picture), region, look, destination.path),
                 original, options);
  });
  progress.await(tr("Checking the result"), [&] {
    const Bytes& sealed = destination.sidecar ? files.sidecar : files.picture;
    inspectVeiled(sealed);
    const std::optional<Decryptor> decryptor = decryptorAmong(keys);
    if (decryptor && unveil(*decryptor, sealed).original != original)
      DraftFile(destination.path).refuseReadBack();
  });
  notices.push_back(
      destination.sidecar
          ? tr("The picture can go through any site. Its original is in %s alone: keep that.",
               fileNameOf(destination.paths().back()))
          : tr("It carries its sealed original, which editors and most sites and messengers remove. Send it "
               "as a file."));
  return files;
}

/// The exact and robust forms, which lie in the pixels.
Bytes cipherFile(const Source& source, const Keys& keys, const Choices& choices, const std::string& path,
                 Notices& notices, Progress& progress) {
  const Picture cipher = encrypt(source, keys, choices, notices, progress);
  DraftFile file(path);
  progress.await(tr("Encoding and checking the result"), [&] {
    const OutputFormat format = imageio::formatOfName(path).value();
    if (format == OutputFormat::Jpeg) {
      imageio::writeJpeg(file, cipher.pixels.view(), kRobustJpegQuality);
    } else {
      // Noise does not shrink, and the footer must outlive damage to the rows before it.
      const int compressedRows = source.selection ? source.picture.bounds.height : 0;
      writeImage(file, format, cipher.pixels.view(), {}, {compressedRows, kThreads});
    }
    const Image stored = imageio::readPicture(file.readBack(), {cipher.pixels.info().pixels()}).image;
    inspect(stored.view());
    if (const std::optional<Decryptor> decryptor = decryptorAmong(keys)) decryptor->decrypt(stored.view());
  });
  return file.readBack().contents();
}

}  // namespace

std::vector<std::string> Destination::paths() const {
  return sidecar ? std::vector{path, path + kSidecarExtension} : std::vector{path};
}

std::string withFittingExtension(const std::string& path, Form form, PixelFormat pixels) {
  const std::vector<OutputFormat> formats = formatsFor(form, pixels);
  const std::optional<OutputFormat> format = imageio::formatOfName(path);
  if (std::count(formats.begin(), formats.end(), format) > 0) return path;
  return (format ? withoutExtension(path) : path) + extensionFor(formats.front());
}

void requireSuitable(const Destination& destination, Form form, const Source& source, const Keys& keys) {
  if (fileNameOf(destination.path).empty()) throw BadCall(tr("Give the file a name."));
  const std::string fitting =
      withFittingExtension(destination.path, form, source.picture.pixels.info().format);
  if (fitting != destination.path)
    throw BadCall(tr("This kind of file cannot hold the result. Name it %s.", fileNameOf(fitting)));
  if (destination.sidecar && form != Form::Veiled) throw BadCall(tr("Only the veiled form has a sidecar."));
  for (const std::string& path : destination.paths()) requireNoInput(path, {source.origin.path, keys.file});
}

std::string originalName(const Source& source) {
  std::string name = fileNameOf(source.origin.path);
  if (!source.origin.contents.empty()) return name;
  return (name.empty() ? tr("Untitled") : withoutExtension(name)) +
         extensionFor(losslessFormat(source.picture.pixels.info().format));
}

Notices exportFile(const Source& source, Image shown, const Keys& keys, const Choices& choices,
                   const Destination& destination, Progress& progress) {
  requireSuitable(destination, choices.form, source, keys);
  Notices notices{tr("%s was written, read back and checked.", destination.path)};
  VeiledFiles made;
  switch (choices.form) {
    case Form::Veiled:
      made = veiledFiles(source, std::move(shown), keys, choices, destination, notices, progress);
      break;
    case Form::Exact:
    case Form::Robust:
      made.picture = cipherFile(source, keys, choices, destination.path, notices, progress);
      break;
  }
  std::vector<NewFile> files{{destination.path, made.picture}};
  if (destination.sidecar) files.push_back({destination.paths().back(), made.sidecar});
  progress.forbidCancel();
  progress.await(tr("Writing the file"), [&] { writeFiles(files, destination.replace); });
  return notices;
}

}  // namespace chaoscrypt::plugin

#include "chaoscrypt/sealed_bytes.hpp"

#include "base/byte_io.hpp"
#include "container/header.hpp"

namespace chaoscrypt {
namespace {

constexpr std::size_t kSizeBytes = 8;

/// Rounds up to 256 bytes and to five significant bits, which adds at most a sixteenth to a large file.
ImageInfo paddedImage(std::uint64_t size) {
  std::uint64_t step = 256;
  while (step * 32 <= size) step *= 2;
  const std::uint64_t width = std::min<std::uint64_t>(step, 2048);
  return {static_cast<int>(width), static_cast<int>((size + step - 1) / step * step / width), {}};
}

struct Parts {
  Envelope envelope;
  ConstImageView cipher;
};

Parts split(ByteSpan sealed) {
  ByteReader reader(sealed, "sealed part");
  reader.require(sealed.text().substr(0, kHeaderMagic.size()) == kHeaderMagic);
  const StoredHeader header = parseHeader(sealed);
  const ImageInfo& image = header.fields.image;
  reader.require(image.format == PixelFormat{} && image.pixels() <= sealed.size - header.size);
  Envelope envelope = Envelope::parse(reader.bytes(sealed.size - image.pixels()));
  return {std::move(envelope), {image, reader.bytes(image.pixels()).data, image.rowBytes()}};
}

}  // namespace

Bytes sealBytes(const Sealer& sealer, ByteSpan plain, const EncryptOptions& options) {
  limits::check(plain.size, limits::kPixels / 2, "the file's size in bytes");
  Image padded(paddedImage(kSizeBytes + std::uint64_t{plain.size}));
  const ImageInfo& info = padded.info();
  const std::uint64_t size = plain.size;
  std::uint8_t* const start = padded.view().data;
  std::memcpy(start, &size, kSizeBytes);
  std::fill(std::copy(plain.begin(), plain.end(), start + kSizeBytes), start + info.pixels(), 0);

  EncryptOptions whole = options;
  whole.region.reset();
  Image cipher(info);
  Bytes sealed = sealer.encryptDetached(padded.view(), cipher.view(), whole).serialize();
  padded = Image();
  sealed.insert(sealed.end(), cipher.view().data, cipher.view().data + cipher.info().pixels());
  return sealed;
}

OpenedBytes openBytes(const Opener& opener, ByteSpan sealed, const DecryptOptions& options) {
  const auto [envelope, cipher] = split(sealed);
  if (!opener.open(envelope, cipher.info, options).region.isWhole())
    throw Error(ErrorCode::Damaged, "damaged: the sender left a part of the sealed bytes unprotected.");

  // Salvage needs the length, even from a band that does not verify.
  DecryptOptions opening = options;
  if (options.recovery == Recovery::Salvage) opening.recovery = Recovery::ShowUnverified;
  OpenedBytes opened;
  opened.plain.resize(cipher.info.pixels());
  DecryptReport report;
  try {
    report =
        opener.decryptDetached(cipher, envelope, {cipher.info, opened.plain.data(), cipher.stride}, opening);
  } catch (const Error& error) {
    if (error.code() != ErrorCode::Damaged) throw;
    // Those causes speak of pixels.
    throw Error(ErrorCode::Damaged,
                "damaged: the sealed part was changed, and does not verify. Ask the sender for it again.",
                Remedy::Salvage);
  }
  opened.attachments = std::move(report.attachments);
  opened.damaged = report.damaged;

  ByteReader reader(opened.plain, "sealed part");
  const std::uint64_t stated = reader.u64();
  const std::size_t size =
      reader.bytes(report.damaged ? std::min<std::uint64_t>(stated, reader.left()) : stated).size;
  opened.plain.erase(opened.plain.begin(), opened.plain.begin() + kSizeBytes);
  opened.plain.resize(size);
  for (const Rect& rows : report.damage.rects()) {
    const auto place = [size, stride = cipher.stride](int y) {
      return std::clamp<std::uint64_t>(y * stride, kSizeBytes, kSizeBytes + size) - kSizeBytes;
    };
    const ByteRange range{place(rows.y), place(rows.y + rows.height)};
    if (range.first == range.end) continue;
    opened.lost.push_back(range);
    if (options.recovery == Recovery::Salvage)
      std::fill_n(&opened.plain[range.first], range.end - range.first, 0);
  }
  return opened;
}

Envelope envelopeOfBytes(ByteSpan sealed) {
  return split(sealed).envelope;
}

Inspection inspectBytes(ByteSpan sealed) {
  return inspect(split(sealed).envelope);
}

}  // namespace chaoscrypt

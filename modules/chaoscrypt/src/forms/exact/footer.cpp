// A footer is a byte stream that fills its rows from the bottom up, each from left to right.
#include <algorithm>
#include <cstring>

#include "backend/pixel_coding.hpp"
#include "base/parallel.hpp"
#include "chaoscrypt/error.hpp"
#include "chaoscrypt/limits.hpp"
#include "container/header.hpp"
#include "container/stripe.hpp"
#include "forms/exact/trailer.hpp"
#include "region/covered.hpp"

namespace chaoscrypt {
namespace {

struct Part {
  std::uint64_t start;
  ByteSpan bytes;
};

/// The stream passes through a buffer of this many pixels, of at most 32 bytes each.
constexpr std::size_t kPiecePixels = 512;
using PieceBuffer = std::array<std::uint8_t, kPiecePixels * 32>;

void writeStream(ImageView footer, const std::vector<Part>& parts, int threads) {
  const PixelCoding coding = PixelCoding::carrier(footer.info.format);
  const std::size_t held = coding.heldBytes();
  const std::size_t width = footer.info.width;
  forEachRow(footer.info, threads, [&](std::size_t row) {
    for (std::size_t x = 0; x < width; x += kPiecePixels) {
      const std::size_t pixels = std::min(kPiecePixels, width - x);
      const std::uint64_t start = (row * width + x) * held;
      const std::uint64_t end = start + pixels * held;
      PieceBuffer piece;
      std::fill_n(piece.begin(), end - start, 0);
      for (const Part& part : parts) {
        const std::uint64_t from = std::max(start, part.start);
        const std::uint64_t to = std::min(end, part.start + part.bytes.size);
        if (from < to) std::memcpy(&piece[from - start], part.bytes.data + (from - part.start), to - from);
      }
      coding.store(piece.data(), held, footer.at(x, footer.info.height - 1 - row), pixels);
    }
  });
}

/// The range lies inside the footer.
void readStream(ConstImageView footer, std::uint64_t start, std::uint8_t* bytes, std::uint64_t size) {
  const PixelCoding coding = PixelCoding::carrier(footer.info.format);
  const std::size_t held = coding.heldBytes();
  const std::size_t width = footer.info.width;
  while (size > 0) {
    const std::size_t x = start / held % width;
    const std::size_t skip = start % held;
    const std::size_t pixels =
        std::min<std::uint64_t>({kPiecePixels, width - x, (skip + size + held - 1) / held});
    PieceBuffer piece;
    coding.load(footer.at(x, footer.info.height - 1 - start / held / width), piece.data(), held, pixels);
    const std::size_t count = std::min<std::uint64_t>(size, pixels * held - skip);
    bytes = std::copy_n(&piece[skip], count, bytes);
    start += count;
    size -= count;
  }
}

Bytes readStream(ConstImageView footer, std::uint64_t start, std::uint64_t size) {
  Bytes bytes(size);
  readStream(footer, start, bytes.data(), size);
  return bytes;
}

std::vector<Chunk> makeChunks(const Envelope& envelope, const Trailer& trailer) {
  Bytes data = envelope.header;
  data.insert(data.end(), envelope.tags.begin(), envelope.tags.end());
  std::vector<Chunk> chunks{encodeTrailer(trailer)};
  for (std::size_t start = 0; start < data.size(); start += Chunk::kDataBytes) {
    Chunk chunk;
    std::copy_n(&data[start], std::min(Chunk::kDataBytes, data.size() - start), chunk.data.begin());
    chunk.close(static_cast<std::uint32_t>(chunks.size()));
    chunks.push_back(chunk);
  }
  return chunks;
}

void draw(const Envelope& envelope, const Trailer& trailer, ByteSpan spill, ImageView footer, int threads) {
  const FooterMap map(trailer);
  const std::vector<Chunk> chunks = makeChunks(envelope, trailer);
  const ByteSpan copy(chunks.data(), chunks.size() * sizeof(Chunk));
  const int stripe = std::min(stripeRows(trailer.image), trailer.footerRows - static_cast<int>(map.rows));
  writeStream(footer.rows(stripe, trailer.footerRows - stripe),
              {{0, copy}, {map.secondCopy, copy}, {map.spill, spill}, {map.attachment, envelope.attachment}},
              threads);
  drawStripe(footer.rows(0, stripe));
}

}  // namespace

std::uint64_t spillBytes(const Plan& plan) {
  return plan.region.pixelCount() *
         (plan.cipherBytes() - PixelCoding::carrier(plan.image.format).heldBytes());
}

Trailer planFooter(const Plan& plan, const Envelope& envelope, int footerRows, int innerLayers) {
  limits::check(std::uint64_t{1} + innerLayers, limits::kLayers, "the number of stacked footers");
  Trailer trailer;
  trailer.image = plan.image;
  trailer.layer = innerLayers + 1;
  trailer.headerBytes = static_cast<std::uint32_t>(envelope.header.size());
  trailer.bands = static_cast<std::uint32_t>(envelope.tags.size() / kTagBytes);
  trailer.spillBytes = spillBytes(plan);
  trailer.attachmentBytes = envelope.attachment.size();

  const std::uint64_t needed = FooterMap(trailer).rows;
  if (footerRows < 0 || (footerRows > 0 && static_cast<std::uint64_t>(footerRows) < needed)) {
    throw Error(ErrorCode::BadArgument, "the footer needs " + std::to_string(needed) +
                                            " rows, and is given " + std::to_string(footerRows) + ".");
  }
  // Video writers drop the last row of a frame whose height is odd.
  const std::uint64_t least = needed + stripeRows(plan.image);
  const std::uint64_t rows = footerRows > 0 ? footerRows : least + (plan.image.height + least) % 2;
  limits::check(plan.image.height + rows, limits::kSide, "the image's height with its footer");
  trailer.footerRows = static_cast<int>(rows);
  trailer.cipherInfo().validate();
  return trailer;
}

void finishCarrier(const Plan& plan, const Envelope& envelope, Trailer trailer, ByteSpan spill,
                   ImageView cipher, int threads) {
  const ImageInfo& image = plan.image;
  trailer.opaque = plan.region.isWhole() ||
                   isOpaque(cipher.rows(0, image.height), Region::whole(image.width, image.height), threads);
  draw(envelope, trailer, spill, cipher.rows(image.height, trailer.footerRows), threads);
}

void drawFooter(const Envelope& envelope, const Trailer& trailer, ImageView footer) {
  draw(envelope, trailer, {}, footer, 1);
}

Envelope readEnvelope(ConstImageView footer, const Trailer& trailer) {
  const FooterMap map(trailer);
  const Bytes first = readStream(footer, 0, map.chunks * sizeof(Chunk));
  Bytes data;
  data.reserve(map.chunks * Chunk::kDataBytes);
  for (std::uint64_t i = 1; i < map.chunks; ++i) {
    Chunk chunk;
    std::copy_n(&first[i * sizeof(Chunk)], sizeof(Chunk), chunk.bytes());
    // Where both copies are bad, the header's checksum or a band's tag will say so.
    if (!chunk.isWhole(static_cast<std::uint32_t>(i))) {
      readStream(footer, map.secondCopy + i * sizeof(Chunk), chunk.bytes(), sizeof(Chunk));
    }
    data.insert(data.end(), chunk.data.begin(), chunk.data.end());
  }
  const std::uint8_t* const header = data.data();
  const std::uint8_t* const tags = header + trailer.headerBytes;
  if (ByteSpan(header, trailer.headerBytes).text().substr(0, kHeaderMagic.size()) != kHeaderMagic) {
    throw Error(ErrorCode::Damaged, "damaged: both copies of the header were changed.");
  }
  return {{header, tags},
          {tags, tags + trailer.bands * kTagBytes},
          readStream(footer, map.attachment, trailer.attachmentBytes)};
}

Bytes readSpill(ConstImageView footer, const Trailer& trailer) {
  return readStream(footer, FooterMap(trailer).spill, trailer.spillBytes);
}

}  // namespace chaoscrypt

// Gets what can be had out of a damaged PNG, by making a sound one of it in memory.
#include <optional>

#include "chaoscrypt/crc_repair.hpp"
#include "chaoscrypt/limits.hpp"
#include "imageio/big_endian.hpp"
#include "imageio/decoder.hpp"
#include "imageio/deflate.hpp"
#include "imageio/encoder.hpp"
#include "imageio/png/chunks.hpp"

namespace chaoscrypt::imageio {
namespace {

struct Piece {
  std::string_view type;
  ByteSpan data;
  bool trusted = false;  ///< It passes its CRC, or the file ends inside it.
};

/// `chunk` is its type, data and CRC.
bool mendChunk(std::uint8_t* chunk, std::size_t dataSize) {
  const std::size_t size = 4 + dataSize;
  return mendOneBit(chunk, size,
                    pngCrc(ByteSpan(chunk, 4).text(), {chunk + 4, dataSize}) ^ loadBigEndian(chunk + size));
}

/// Where a length is damaged, the chunk reaches to the next that looks like one.
std::vector<Piece> piecesOf(Bytes& file) {
  const std::string_view text = ByteSpan(file).text();
  const auto endOf = [&](std::size_t at) { return at + 12 + std::uint64_t{loadBigEndian(&file[at])}; };
  const auto isChunk = [&](std::uint64_t at) {
    return at + 12 <= file.size() && isChunkType(text.substr(at + 4, 4)) && endOf(at) <= file.size();
  };
  std::vector<Piece> pieces;
  for (std::size_t at = kPngSignature.size(); at + 8 <= file.size();) {
    std::uint64_t end = endOf(at);
    const bool sound =
        end <= file.size() &&
        pngCrc(text.substr(at + 4, 4), text.substr(at + 8, end - at - 12)) == loadBigEndian(&file[end - 4]);
    if (!sound && !isChunk(end)) {
      std::size_t next = at + 12;
      while (next < file.size() &&
             !(isChunk(next) && (text.substr(next + 4, 4) == "IDAT" || text.substr(next + 4, 4) == "IEND")))
        ++next;
      if (next < file.size()) end = next;
    }
    const ByteSpan data = text.substr(at + 8, end - at - 12);
    pieces.push_back(
        {text.substr(at + 4, 4), data, sound || end > file.size() || mendChunk(&file[at + 4], data.size)});
    if (pieces.back().type == "IEND") break;
    at = std::min<std::uint64_t>(end, file.size());
  }
  return pieces;
}

/// The rows as they were compressed, each with its filter type, and which of them can be wrong.
class FilteredRows {
 public:
  explicit FilteredRows(const PngHeader& header)
      : header_(header),
        rowSize_(header.rowBytes() + 1),
        // The passes of an interlaced picture have more rows, and more bits to fill up a byte.
        bytes_(limits::inMemory((header.rowBytes() + (header.interlaced ? 15 : 1)) * header.height)),
        doubtful_(header.height, true) {}

  /// The chunks of any writer, as one stream: a fault can spoil all that follows it.
  void readStream(const std::vector<Piece>& chunks, bool cut) {
    Bytes stream;
    std::optional<std::size_t> firstFault;
    for (const Piece& chunk : chunks) {
      if (!chunk.trusted && !firstFault) firstFault = stream.size();
      stream.insert(stream.end(), chunk.data.begin(), chunk.data.end());
    }
    const auto inflateUpTo = [&](std::size_t end) {
      return end > 2 ? inflateWhatIsLeft({&stream[2], end - 2}, bytes_.data(), bytes_.size()) : 0;
    };
    inflateUpTo(stream.size());
    if (!firstFault && passesAdler(stream, bytes_.size())) return vouchFor(0, bytes_.size());
    // Without a chunk to blame, only a stream that was cut has a known good start.
    if (!header_.interlaced && (firstFault || cut))
      vouchFor(0, inflateUpTo(firstFault.value_or(stream.size())));
  }

  /// The chunks of writePng(): one for the stream's header, one for each strip, and one for its end.
  void readStrips(std::vector<Piece> strips, bool cut) {
    strips.erase(strips.begin());
    if (!strips.empty() && strips.back().data.size <= ZlibFrame().end().size() && !cut) strips.pop_back();
    const auto sound =
        std::find_if(strips.begin(), strips.end(), [](const Piece& strip) { return strip.trusted; });
    std::size_t step =
        strips.end() - sound > 1 ? inflateWhatIsLeft(sound->data, bytes_.data(), bytes_.size()) : 0;
    if (step == 0)
      step = rowSize_ * stripRows({static_cast<int>(rowSize_ - 1), static_cast<int>(header_.height), {}});
    std::fill_n(bytes_.begin(), step, 0);

    // Damage across the border of two chunks leaves one piece. Between several faults, places are then
    // unsure.
    const std::size_t count = (bytes_.size() + step - 1) / step;
    std::size_t merged = cut ? 0 : count - std::min(count, strips.size());
    auto faultsLeft =
        std::count_if(strips.begin(), strips.end(), [](const Piece& strip) { return !strip.trusted; });
    bool unsure = false;
    std::size_t at = 0;
    for (const Piece& strip : strips) {
      if (!strip.trusted) unsure = --faultsLeft > 0 && merged > 0;
      const std::size_t size =
          std::min(bytes_.size() - at, step * (1 + (strip.trusted || unsure ? 0 : std::exchange(merged, 0))));
      const std::size_t got = inflateWhatIsLeft(strip.data, bytes_.data() + at, size);
      if (!strip.trusted) restoreStoredEnd(strip.data, bytes_.data() + at, size);
      if (strip.trusted && !unsure) vouchFor(at, at + got);
      at += size;
    }
  }

  /// Returns the rows as a zlib stream.
  Bytes finish(Description& description) {
    constexpr std::uint8_t kFirstFilterFromAbove = 2, kLastFilter = 4;
    for (std::size_t y = 0; y < header_.height; ++y) {
      std::uint8_t& filter = bytes_[y * rowSize_];
      if (!header_.interlaced && filter > kLastFilter) filter = 0;
      if (y > 0 && doubtful_[y - 1] && filter >= kFirstFilterFromAbove) doubtful_[y] = true;
      if (doubtful_[y]) description.doubt(static_cast<int>(header_.width), static_cast<int>(y), 1);
    }
    return deflateBlock(bytes_, 0);
  }

 private:
  void vouchFor(std::size_t first, std::size_t end) {
    for (std::size_t y = first / rowSize_; y < std::min(end / rowSize_, doubtful_.size()); ++y)
      doubtful_[y] = false;
  }

  PngHeader header_;
  std::size_t rowSize_;
  Bytes bytes_;
  std::vector<bool> doubtful_;
};

}  // namespace

Description salvagePng(const InputFile& file, const RowSink& sink) {
  Bytes bytes = file.contents();
  const std::vector<Piece> pieces = piecesOf(bytes);
  if (pieces.empty() || pieces[0].type != "IHDR" || pieces[0].data.size != 13 || !pieces[0].trusted)
    refuseCorrupt(file, "its header is lost");
  const PngHeader header = PngHeader::of(pieces[0].data.data);
  sink.admit(header.width, header.height);
  if (header.bits == 0 || header.bits > 16) refuseCorrupt(file, "its header is lost");

  DraftFile mended(file.name());
  mended.write(kPngSignature);
  writePngChunk(mended, "IHDR", pieces[0].data);
  std::vector<Piece> chunks;
  for (const Piece& piece : pieces) {
    if (piece.type == "IDAT" || (!piece.trusted && !chunks.empty() && &piece != &pieces.back()))
      chunks.push_back(piece);
    if (piece.type != "PLTE" && piece.type != "tRNS") continue;
    if (!piece.trusted) refuseCorrupt(file, "its palette is lost");
    writePngChunk(mended, piece.type, piece.data);
  }
  if (chunks.empty()) refuseTruncated(file);

  Description description;
  {
    FilteredRows rows(header);
    const bool cut = pieces.back().type != "IEND";
    const bool anyFault =
        std::any_of(chunks.begin(), chunks.end(), [](const Piece& chunk) { return !chunk.trusted; });
    if (anyFault && !header.interlaced && chunks[0].data.size == ZlibFrame::start().size()) {
      rows.readStrips(chunks, cut);
    } else {
      rows.readStream(chunks, cut);
    }
    const Bytes stream = rows.finish(description);
    for (std::size_t at = 0; at < stream.size(); at += 1 << 30)
      writePngChunk(mended, "IDAT", ByteSpan(stream).text().substr(at, 1 << 30));
  }
  writePngChunk(mended, "IEND", {});
  decodePng(mended.readBack(), sink, Decoding::Pixels);
  return description;
}

}  // namespace chaoscrypt::imageio

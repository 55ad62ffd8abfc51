#include "formats/deflate.hpp"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <new>

#include "formats/big_endian.hpp"

namespace chaoscrypt::cli {
namespace {

using StreamEnd = std::unique_ptr<z_stream, int (*)(z_streamp)>;

DeflatePiece pieceFor(ByteSpan input) {
  return {{}, libdeflate_adler32(1, input.data, input.size), input.size};
}

/// Deflate blocks that end on a byte, none of them the last of its stream.
Bytes deflateWith(ByteSpan input, int strategy) {
  z_stream stream{};
  if (deflateInit2(&stream, 6, Z_DEFLATED, -MAX_WBITS, 8, strategy) != Z_OK) throw std::bad_alloc();
  const StreamEnd end(&stream, deflateEnd);
  Bytes output(deflateBound(&stream, input.size) + 16);
  stream.next_in = input.data;
  stream.avail_in = static_cast<uInt>(input.size);
  stream.next_out = output.data();
  stream.avail_out = static_cast<uInt>(output.size());
  if (deflate(&stream, Z_SYNC_FLUSH) != Z_OK || stream.avail_out == 0) throw std::bad_alloc();
  output.resize(stream.total_out);
  return output;
}

}  // namespace

DeflatePiece DeflatePiece::stored(ByteSpan input) {
  constexpr std::size_t kBlockBytes = 0xffff;
  DeflatePiece piece = pieceFor(input);
  piece.bytes.reserve(input.size + (input.size / kBlockBytes + 1) * 5);
  for (std::size_t at = 0; at < input.size; at += kBlockBytes) {
    const std::size_t size = std::min(kBlockBytes, input.size - at);
    for (const std::size_t byte : {std::size_t{0}, size, size >> 8, ~size, ~size >> 8})
      piece.bytes.push_back(static_cast<std::uint8_t>(byte));
    piece.bytes.insert(piece.bytes.end(), input.data + at, input.data + at + size);
  }
  return piece;
}

DeflatePiece DeflatePiece::compressed(ByteSpan input) {
  if (input.size > INT32_MAX) return stored(input);  // Beyond zlib's counters.
  DeflatePiece piece = pieceFor(input);
  // In a photograph, a search for longer matches takes several times as long and finds few. In text and
  // drawings, which shrink far more, it is quick and finds many.
  piece.bytes = deflateWith(input, Z_RLE);
  if (piece.bytes.size() < input.size / 6) {
    Bytes searched = deflateWith(input, Z_DEFAULT_STRATEGY);
    if (searched.size() < piece.bytes.size()) piece.bytes = std::move(searched);
  }
  return piece;
}

void ZlibFrame::add(const DeflatePiece& piece) {
  adler_ = adler32_combine(adler_, piece.adler, static_cast<z_off_t>(piece.inputBytes));
}

Bytes ZlibFrame::end() const {
  Bytes bytes{1, 0, 0, 0xff, 0xff};  // An empty last block.
  appendBigEndian(bytes, adler_);
  return bytes;
}

Bytes deflateBlock(ByteSpan input) {
  const DeflatePiece piece = DeflatePiece::compressed(input);
  ZlibFrame frame;
  frame.add(piece);
  Bytes stream = ZlibFrame::start();
  for (const Bytes& part : {piece.bytes, frame.end()}) stream.insert(stream.end(), part.begin(), part.end());
  return stream;
}

std::optional<Bytes> inflateBlock(ByteSpan stream, std::size_t limit) {
  z_stream state{};
  if (inflateInit(&state) != Z_OK) throw std::bad_alloc();
  const StreamEnd end(&state, inflateEnd);
  state.next_in = stream.data;
  state.avail_in = static_cast<uInt>(stream.size);
  constexpr uInt kStep = 1 << 16;
  Bytes output;
  for (int status = Z_OK; status != Z_STREAM_END && state.total_out <= limit;) {
    output.resize(state.total_out + kStep);
    state.next_out = output.data() + state.total_out;
    state.avail_out = kStep;
    status = inflate(&state, Z_NO_FLUSH);
    if (status != Z_OK && status != Z_STREAM_END) return std::nullopt;
  }
  output.resize(state.total_out);
  return output;
}

}  // namespace chaoscrypt::cli

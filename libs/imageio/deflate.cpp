#include "imageio/deflate.hpp"

#define ZLIB_CONST
#include <libdeflate.h>
#include <zlib.h>

#include <algorithm>
#include <new>

#include "imageio/big_endian.hpp"

namespace chaoscrypt::imageio {
namespace {

constexpr std::size_t kStoredBytes = 0xffff;  // The most in one block.

using StreamEnd = std::unique_ptr<z_stream, int (*)(z_streamp)>;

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

DeflatePiece DeflatePiece::of(ByteSpan input, std::size_t compressed) {
  DeflatePiece piece{{}, libdeflate_adler32(1, input.data, input.size), input.size};
  compressed = input.size > INT32_MAX ? 0 : std::min(compressed, input.size);  // zlib counts in 32 bits.
  if (compressed > 0) {
    // In a photograph, a search for longer matches takes several times as long and finds few. In text and
    // drawings, which shrink far more, it is quick and finds many.
    piece.bytes = deflateWith({input.data, compressed}, Z_RLE);
    if (piece.bytes.size() < compressed / 6) {
      Bytes searched = deflateWith({input.data, compressed}, Z_DEFAULT_STRATEGY);
      if (searched.size() < piece.bytes.size()) piece.bytes = std::move(searched);
    }
  }
  piece.bytes.reserve(piece.bytes.size() + input.size - compressed + (input.size / kStoredBytes + 4) * 5);
  for (std::size_t at = compressed; at < input.size; at += kStoredBytes) {
    const std::size_t size = std::min(kStoredBytes, input.size - at);
    for (const std::size_t byte : {std::size_t{0}, size, size >> 8, ~size, ~size >> 8})
      piece.bytes.push_back(static_cast<std::uint8_t>(byte));
    piece.bytes.insert(piece.bytes.end(), input.data + at, input.data + at + size);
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

Bytes deflateBlock(ByteSpan input, std::size_t compressed) {
  const DeflatePiece piece = DeflatePiece::of(input, compressed);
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
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) return std::nullopt;
  }
  output.resize(state.total_out);
  return output;
}

bool passesAdler(ByteSpan stream, std::size_t expectedSize) {
  const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
      libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
  if (!inflater) throw std::bad_alloc();
  // Some writers fill up the last strip, or add rows.
  for (const std::size_t room : {expectedSize, 2 * expectedSize + kStoredBytes}) {
    const std::unique_ptr<std::uint8_t[]> output(new std::uint8_t[room]);
    std::size_t size = 0;
    const libdeflate_result result =
        libdeflate_zlib_decompress(inflater.get(), stream.data, stream.size, output.get(), room, &size);
    if (result != LIBDEFLATE_INSUFFICIENT_SPACE) return result == LIBDEFLATE_SUCCESS;
  }
  return false;
}

std::size_t inflateWhatIsLeft(ByteSpan data, std::uint8_t* output, std::size_t size) {
  z_stream state{};
  if (inflateInit2(&state, -MAX_WBITS) != Z_OK) throw std::bad_alloc();
  const StreamEnd end(&state, inflateEnd);
  state.next_in = data.data;
  state.next_out = output;
  for (int status = Z_OK; status == Z_OK;) {
    state.avail_in = static_cast<uInt>(std::min<std::size_t>(data.end() - state.next_in, INT32_MAX));
    state.avail_out = static_cast<uInt>(std::min<std::size_t>(output + size - state.next_out, INT32_MAX));
    status = inflate(&state, Z_NO_FLUSH);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
  }
  return state.next_out - output;
}

void restoreStoredEnd(ByteSpan data, std::uint8_t* output, std::size_t size) {
  // The compressed part ends with an empty block. A stored one has a zero, its length, and that inverted.
  constexpr std::string_view kEmptyBlock("\0\0\xff\xff", 4);
  const auto lengthAt = [data](std::size_t at) -> std::size_t {
    if (at + 5 > data.size) return 0;
    const std::uint8_t* const head = data.data + at;
    return head[0] == 0 && (head[1] ^ head[3]) == 0xff && (head[2] ^ head[4]) == 0xff ? head[1] | head[2] << 8
                                                                                      : 0;
  };
  std::size_t at = 0;
  while (lengthAt(at) == 0) {
    at = data.text().find(kEmptyBlock, at);
    if (at == std::string_view::npos) return;
    at += kEmptyBlock.size();
  }
  Bytes stored;
  for (std::size_t length = 0; (length = lengthAt(at)) > 0 && at + 5 + length <= data.size; at += 5 + length)
    stored.insert(stored.end(), data.data + at + 5, data.data + at + 5 + length);
  if (data.size - at <= ZlibFrame().end().size() && stored.size() <= size)
    std::copy(stored.begin(), stored.end(), output + size - stored.size());
}

}  // namespace chaoscrypt::imageio

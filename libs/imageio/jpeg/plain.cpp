#include "imageio/jpeg/plain.hpp"

#include <algorithm>
#include <cstring>

namespace chaoscrypt::imageio {
namespace {

/// Smaller pictures gain nothing from a GPU.
constexpr unsigned kLeastSide = 64;
constexpr std::size_t kMostBytes = (std::size_t{1} << 28) - 1;

PlainJpeg::Huffman copyOf(const JHUFF_TBL& table) {
  PlainJpeg::Huffman copy{};
  std::copy_n(table.bits, copy.counts.size(), copy.counts.begin());
  std::copy_n(table.huffval, copy.symbols.size(), copy.symbols.begin());
  return copy;
}

/// Moves the data up to the next marker to `to`, without its stuffed zeros. Returns that marker's code, or 0
/// at the end of the file.
int unstuff(jpeg_source_mgr& source, std::uint8_t*& to) {
  for (;;) {
    const std::uint8_t* const from = source.next_input_byte;
    const std::size_t count = ByteSpan(from, source.bytes_in_buffer).text().find('\xff');
    if (count == std::string_view::npos || count + 1 == source.bytes_in_buffer) return 0;
    const int code = from[count + 1];
    std::memmove(to, from, count);
    to += count;
    source.next_input_byte += count + 2;
    source.bytes_in_buffer -= count + 2;
    if (code != 0) return code;
    *to++ = 0xff;
  }
}

}  // namespace

bool isPlainKind(const jpeg_decompress_struct& jpeg) {
  if (jpeg.progressive_mode != 0 || jpeg.arith_code != 0 || jpeg.data_precision != 8 ||
      jpeg.jpeg_color_space != JCS_YCbCr || jpeg.comps_in_scan != 3 || jpeg.Ss != 0 ||
      jpeg.Se != DCTSIZE2 - 1 || std::min(jpeg.image_width, jpeg.image_height) < kLeastSide ||
      jpeg.src->bytes_in_buffer > kMostBytes)
    return false;
  for (int c = 0; c < 3; ++c) {
    const jpeg_component_info& part = jpeg.comp_info[c];
    if (jpeg.cur_comp_info[c] != &part || std::max(part.h_samp_factor, part.v_samp_factor) > (c == 0 ? 2 : 1))
      return false;
  }
  return true;
}

std::optional<PlainJpeg> takeApart(jpeg_decompress_struct& jpeg, Bytes& file) {
  PlainJpeg plain;
  plain.width = static_cast<int>(jpeg.image_width);
  plain.height = static_cast<int>(jpeg.image_height);
  plain.across = jpeg.max_h_samp_factor;
  plain.down = jpeg.max_v_samp_factor;
  for (int c = 0; c < 3; ++c) {
    const jpeg_component_info& part = jpeg.comp_info[c];
    std::copy_n(part.quant_table->quantval, DCTSIZE2, plain.components[c].steps.begin());
    plain.components[c].dc = copyOf(*jpeg.dc_huff_tbl_ptrs[part.dc_tbl_no]);
    plain.components[c].ac = copyOf(*jpeg.ac_huff_tbl_ptrs[part.ac_tbl_no]);
  }
  plain.units = jpeg.MCUs_per_row * jpeg.MCU_rows_in_scan;
  plain.intervalUnits = jpeg.restart_interval > 0 ? jpeg.restart_interval : plain.units;

  // libjpeg supplies an end marker of its own where the file has run out.
  const std::size_t left = jpeg.src->bytes_in_buffer;
  if (left > file.size() || jpeg.src->next_input_byte != file.data() + (file.size() - left))
    return std::nullopt;
  std::uint8_t* const start = file.data() + (file.size() - left);
  std::uint8_t* end = start;
  const std::uint32_t last = (plain.units - 1) / plain.intervalUnits;
  for (std::uint32_t i = 0; i <= last; ++i) {
    const std::uint8_t* const before = end;
    const int wanted = i == last ? JPEG_EOI : JPEG_RST0 + static_cast<int>(i % 8);
    if (unstuff(*jpeg.src, end) != wanted || end == before) return std::nullopt;
    plain.intervalEnds.push_back(static_cast<std::uint32_t>(end - start));
  }
  plain.data = {start, plain.intervalEnds.back()};
  return plain;
}

}  // namespace chaoscrypt::imageio

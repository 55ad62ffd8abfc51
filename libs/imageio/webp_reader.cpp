// Reads WebP.
#include <webp/decode.h>
#include <webp/demux.h>

#include <memory>

#include "imageio/decoder.hpp"
#include "imageio/metadata/blocks.hpp"
#include "imageio/metadata/exif.hpp"

namespace chaoscrypt::imageio {
namespace {

void check(const InputFile& file, VP8StatusCode status) {
  if (status == VP8_STATUS_OK) return;
  if (status == VP8_STATUS_OUT_OF_MEMORY) throw std::bad_alloc();
  if (status == VP8_STATUS_NOT_ENOUGH_DATA) refuseTruncated(file);
  if (status == VP8_STATUS_UNSUPPORTED_FEATURE)
    refuseUnsupported(file, "is a kind of WebP that libwebp cannot read");
  requireNoShortage();
  refuseCorrupt(file, "its pixels do not decode");
}

}  // namespace

Description decodeWebp(const InputFile& file, const RowSink& sink) {
  const Bytes bytes = file.contents();
  const WebPData data{bytes.data(), bytes.size()};
  WebPDemuxState state{};
  const std::unique_ptr<WebPDemuxer, decltype(&WebPDemuxDelete)> parts(WebPDemuxPartial(&data, &state),
                                                                       WebPDemuxDelete);
  WebPIterator frame{};
  if (!parts || state != WEBP_DEMUX_DONE || WebPDemuxGetFrame(parts.get(), 1, &frame) == 0)
    check(file, parts ? VP8_STATUS_NOT_ENOUGH_DATA : VP8_STATUS_BITSTREAM_ERROR);
  if (frame.num_frames > 1 ||
      static_cast<int>(WebPDemuxGetI(parts.get(), WEBP_FF_CANVAS_WIDTH)) != frame.width ||
      static_cast<int>(WebPDemuxGetI(parts.get(), WEBP_FF_CANVAS_HEIGHT)) != frame.height) {
    refuseAnimated(file);
  }

  WebPDecoderConfig config;
  if (WebPInitDecoderConfig(&config) == 0) check(file, VP8_STATUS_UNSUPPORTED_FEATURE);
  check(file, WebPGetFeatures(frame.fragment.bytes, frame.fragment.size, &config.input));
  sink.admit(config.input.width, config.input.height);
  const bool alpha = frame.has_alpha != 0 || config.input.has_alpha != 0;
  Image image({config.input.width, config.input.height, {Sample::U8, alpha ? Layout::Rgba : Layout::Rgb}});
  const ImageView pixels = image.view();
  config.output.colorspace = alpha ? MODE_RGBA : MODE_RGB;
  config.output.is_external_memory = 1;
  config.output.u.RGBA = {pixels.data, static_cast<int>(pixels.stride), pixels.stride * pixels.info.height};
  check(file, WebPDecode(frame.fragment.bytes, frame.fragment.size, &config));
  sink.take(pixels);

  Description description;
  constexpr int kLossless = 2;
  description.predicted = config.input.format != kLossless;
  if (description.predicted) description.grid = kWebpGrid;
  for (const auto& [name, type] :
       {std::pair{kIcc, "ICCP"}, std::pair{kExif, "EXIF"}, std::pair{kXmp, "XMP "}}) {
    WebPChunkIterator chunk{};
    if (WebPDemuxGetChunk(parts.get(), type, 1, &chunk) != 0)
      setBlock(description.metadata, name, {chunk.chunk.bytes, chunk.chunk.size});
  }
  // The demultiplexer lists no chunk that it does not know. Each is a name, a size, and data padded to be
  // even.
  for (std::uint64_t at = 12; at + 8 <= bytes.size();) {
    const std::string_view type = ByteSpan(bytes).text().substr(at, 4);
    if (std::string_view("VP8X|VP8 |VP8L|ALPH|ANIM|ANMF|ICCP|EXIF|XMP ").find(type) == std::string_view::npos)
      description.leaveOut("its writer's own data");
    std::uint32_t size = 0;
    std::memcpy(&size, &bytes[at + 4], sizeof size);
    at += std::uint64_t{8} + size + size % 2;
  }
  takeResolution(readTiffDirectory(exifOf(description.metadata)).fields, description.metadata);
  description.orientation = exifOrientation(description.metadata);
  return description;
}

}  // namespace chaoscrypt::imageio

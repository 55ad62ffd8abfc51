#include "videoio/frame_reader.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstring>
#include <numeric>

#include "chaoscrypt/region_text.hpp"
#include "videoio/ffmpeg.hpp"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavutil/display.h>
}

namespace chaoscrypt::videoio {
namespace {

/// The filters that turn a frame upright, from the bytes of its display matrix.
std::string uprighting(ByteSpan bytes) {
  std::array<std::int32_t, 9> matrix{};
  if (bytes.size < sizeof matrix) return "";
  std::memcpy(matrix.data(), bytes.data, sizeof matrix);
  const double angle = av_display_rotation_get(matrix.data());
  if (std::isnan(angle)) return "";
  const long degrees = -std::lround(angle);
  if (degrees % 90 != 0) return "rotate=" + std::to_string(degrees) + "*PI/180,";
  // The matrix takes (x, y) to (m0 x + m3 y, m1 x + m4 y).
  const bool transposed = degrees % 180 != 0;
  return std::string(transposed ? "transpose=cclock_flip," : "") +
         (matrix[transposed ? 3 : 0] < 0 ? "hflip," : "") + (matrix[transposed ? 1 : 4] < 0 ? "vflip," : "");
}

bool isHdr(const AVFrame& frame) {
  return frame.color_trc == AVCOL_TRC_SMPTE2084 || frame.color_trc == AVCOL_TRC_ARIB_STD_B67;
}

/// To BT.709. HDR's reference white, 203 cd/m2, comes out near white.
std::string toneMapping(AVFrame& frame, const AVPixFmtDescriptor& format, const std::string& name) {
  if (avfilter_get_by_name("zscale") == nullptr)
    throw FileError(
        name, "is HDR, and this FFmpeg lacks the zscale filter to show it. Use one built with libzimg.");
  if (frame.color_primaries == AVCOL_PRI_UNSPECIFIED) frame.color_primaries = AVCOL_PRI_BT2020;
  if (frame.colorspace == AVCOL_SPC_UNSPECIFIED) frame.colorspace = AVCOL_SPC_BT2020_NCL;
  // zscale takes no half of a chroma sample.
  const bool cut = frame.width % (1 << format.log2_chroma_w) + frame.height % (1 << format.log2_chroma_h) > 0;
  return std::string(cut ? "scale,format=yuv444p16le," : "") +
         "zscale=t=linear:npl=203,format=gbrpf32le,zscale=p=bt709,tonemap=mobius:desat=0,"
         "zscale=t=bt709:m=bt709:r=tv,format=yuv444p,";
}

/// A frame of another size than the first may have no room for the crop, and cannot then be shown as its
/// container asks.
std::string cropping(const Demuxer& source, const AVFrame& frame) {
  const auto [top, bottom, left, right] = source.crop();
  if (source.crop().empty()) return "";
  if (std::int64_t{left} + right >= frame.width || std::int64_t{top} + bottom >= frame.height)
    throw FileError(source.name(), "its container crops more than its frames have.");
  return "crop=" + std::to_string(frame.width - left - right) + ':' +
         std::to_string(frame.height - top - bottom) + ':' + std::to_string(left) + ':' +
         std::to_string(top) + ":exact=1,";
}

/// HEVC has its alpha in a second layer, which FFmpeg before 8 passes over. A message among its parameters
/// tells of that layer. Its first four bits are zero unless the colours are already faded by their alpha.
bool hasAlphaLayer(const AVCodecParameters& codec) {
  const std::string_view parameters = ByteSpan(codec.extradata, codec.extradata_size).text();
  const std::size_t message = parameters.find("\x4e\x01\xa5");
  return codec.codec_id == AV_CODEC_ID_HEVC && message != std::string_view::npos &&
         message + 4 < parameters.size() && (parameters[message + 4] & 0xf0) == 0;
}

/// Blends the two fields. The better filters look at other frames, where what is hidden lies elsewhere.
constexpr const char* kDeinterlacing =
    "convolution=0m=1 2 1:1m=1 2 1:2m=1 2 "
    "1:0rdiv=0.25:1rdiv=0.25:2rdiv=0.25:0mode=column:1mode=column:2mode=column,setfield=prog,";

/// The side of a codec's largest transform. Any other video may once have been MJPEG.
int blockSide(AVCodecID codec) {
  if (codec == AV_CODEC_ID_AV1 || codec == AV_CODEC_ID_VVC) return 64;
  return codec == AV_CODEC_ID_HEVC || codec == AV_CODEC_ID_VP9 ? 32 : 16;
}

/// YUV keeps its matrix.
std::string toYuv(const AVFrame& frame, const AVPixFmtDescriptor& format) {
  if (isHdr(frame)) return "";
  if ((format.flags & (AV_PIX_FMT_FLAG_RGB | AV_PIX_FMT_FLAG_PAL)) != 0)
    return ":out_range=tv:out_color_matrix=bt709,setparams=colorspace=bt709";
  return frame.color_range == AVCOL_RANGE_JPEG ? ":in_range=pc:out_range=tv" : "";
}

}  // namespace

FrameReader::FrameReader(Demuxer& source, Pixels pixels, Observer observer)
    : source_(source),
      pixels_(pixels),
      observer_(std::move(observer)),
      decoder_(source, source.mainTrack()),
      filters_(source.name()),
      alphaFilters_(source.name()),
      period_(std::max<std::int64_t>(1, av_rescale_q(1, av_inv_q(rational(source.frameRate())),
                                                     rational(source.tick(source.mainTrack()))))) {}

std::optional<Frame> FrameReader::read() {
  while (decoded_.empty() && !ended_) {
    const std::optional<Packet> packet = source_.read();
    if (!buffered_.empty()) buffered_.pop_front();
    ended_ = !packet;
    const std::int64_t mark = packet && observer_ ? observer_(*packet) : 0;
    if (packet && packet->track != source_.mainTrack()) continue;
    for (Frame& frame : decoder_.decode(packet ? &*packet : nullptr, mark))
      decoded_.push_back(std::move(frame));
  }
  if (decoded_.empty()) {
    if (frames_ > 0) return std::nullopt;
    source_.requireEndedWell();
    throw FileError(source_.name(), "holds no frame that can be decoded.");
  }
  Frame frame = convert(std::move(decoded_.front()));
  decoded_.pop_front();
  retime(frame);
  ++frames_;
  return frame;
}

bool FrameReader::bufferPacket() {
  constexpr std::size_t kMostPackets = 4096;
  constexpr std::size_t kMostBytes = 256 << 20;
  if (buffered_.size() >= kMostPackets ||
      std::accumulate(buffered_.begin(), buffered_.end(), std::size_t{0}) >= kMostBytes)
    return false;
  const Packet* const packet = source_.peek(buffered_.size());
  if (packet != nullptr) buffered_.push_back(packet->data.size());
  return packet != nullptr;
}

Frame FrameReader::convert(Frame frame) {
  AVFrame& av = *frame.av;
  AVStream& stream = source_.stream(source_.mainTrack());
  const AVPixFmtDescriptor& format = *av_pix_fmt_desc_get(static_cast<AVPixelFormat>(av.format));
  findings_.depth = std::max(findings_.depth, format.comp[0].depth);
  const bool translucent = (format.flags & AV_PIX_FMT_FLAG_ALPHA) != 0 && isTranslucent(frame);
  findings_.alpha = findings_.alpha || translucent;
  if ((format.flags & AV_PIX_FMT_FLAG_ALPHA) == 0 && hasAlphaLayer(*stream.codecpar)) {
    throw FileError(
        source_.name(),
        "is HEVC with alpha, which this FFmpeg does not decode, so what is transparent would show. "
        "Export it as ProRes 4444.");
  }
  source_.admit(av.width, av.height);
  findings_.colourTags = av.color_primaries != AVCOL_PRI_UNSPECIFIED || av.color_trc != AVCOL_TRC_UNSPECIFIED;
  av.sample_aspect_ratio = av_guess_sample_aspect_ratio(nullptr, &stream, &av);

  // A frame's own orientation, from H.264's SEI or EXIF, replaces the container's from there on.
  if (const AVFrameSideData* const own = av_frame_get_side_data(&av, AV_FRAME_DATA_DISPLAYMATRIX)) {
    uprighting_ = uprighting({own->data, own->size});
  } else if (frames_ == 0) {
    uprighting_ = uprighting(sideDataOf(stream, AV_PKT_DATA_DISPLAYMATRIX));
  }
  const bool blends = pixels_ == Pixels::Yuv && fieldOrderOf(av) != AV_FIELD_PROGRESSIVE;
  std::string chain = std::string(translucent ? "premultiply=inplace=1," : "") +
                      (blends ? kDeinterlacing : "") + cropping(source_, av) + uprighting_;
  const std::string shape = uprighting_ + sidesText(av.width, av.height);
  if (frames_ == 0) firstShape_ = shape;
  if (shape != firstShape_ && !findings_.reshapedAt) findings_.reshapedAt = frames_;
  if (pixels_ == Pixels::Yuv && isHdr(av)) chain += toneMapping(av, format, source_.name());
  chain +=
      "scale=" + size_ + (pixels_ == Pixels::Yuv ? toYuv(av, format) + ",format=yuv420p" : ",format=bgr24");
  // The copy can be painted on, and has its rows from the top down.
  Frame shown = filters_.picture(frame, chain + ",copy");
  size_ = std::to_string(shown.width()) + ':' + std::to_string(shown.height());
  // The scaler's filter reaches two samples each way, of the coarser of its two sides.
  const Crop& crop = source_.crop();
  const double shorter = std::min(av.width - crop.left - crop.right, av.height - crop.top - crop.bottom);
  const double enlargement =
      shape == firstShape_ ? 1 : std::max(1.0, std::max(shown.width(), shown.height()) / shorter);
  const int cell = 1 << std::max(format.log2_chroma_w, format.log2_chroma_h);
  // Tone mapping mixes the colour into the light.
  if (shape != firstShape_ || cell > 2 || blends || (pixels_ == Pixels::Yuv && isHdr(av)))
    shown.spread = static_cast<int>(std::ceil(enlargement * (3 * std::max(cell, 2) + (blends ? 2 : 0))));
  shown.blockReach = static_cast<int>(std::ceil(enlargement * blockSide(stream.codecpar->codec_id)));
  shown.turn = uprighting_;
  // Captions and the like would go on into an encoder, and so be public.
  while (shown.av->nb_side_data > 0) av_frame_remove_side_data(shown.av.get(), shown.av->side_data[0]->type);
  return shown;
}

bool FrameReader::isTranslucent(const Frame& frame) {
  const Frame alpha = alphaFilters_.picture(frame, "scale,format=rgba,alphaextract");
  const ImageView plane = alpha.plane(0);
  for (int y = 0; y < plane.info.height; ++y) {
    if (*std::min_element(plane.row(y), plane.row(y) + plane.info.width) < 255) return true;
  }
  return false;
}

void FrameReader::retime(Frame& frame) {
  const auto plausible = [](std::int64_t ticks) {
    return ticks > -veiled_video::kMaxTime && ticks < veiled_video::kMaxTime;
  };
  if (frame.duration <= 0 || frame.duration > INT32_MAX) frame.duration = period_;
  const std::int64_t expected = lastPts_ + lastDuration_;
  frame.pts = plausible(frame.pts) ? frame.pts + shift_ : expected;
  if (frames_ > 0 && frame.pts <= lastPts_) {
    // A clock that starts again, as in joined recordings, goes on where it was. Jitter moves one frame only.
    const bool restarted = lastPts_ - frame.pts > 4 * period_;
    if (restarted) shift_ += expected - frame.pts;
    frame.pts = restarted ? expected : lastPts_ + 1;
  }
  if (!plausible(frame.pts)) throw FileError(source_.name(), "its timestamps are out of range.");
  findings_.irregular =
      findings_.irregular || (frames_ > 0 && 2 * std::abs(frame.pts - lastPts_ - period_) > period_);
  lastPts_ = frame.pts;
  lastDuration_ = frame.duration;
}

std::string FrameReader::doubt() const {
  return decoder_.metDamage() ? "some of its frames could not be decoded" : source_.doubt();
}

Matrix matrixOf(const Frame& frame) {
  if (frame.av->format != AV_PIX_FMT_YUV420P) return Matrix::None;
  const AVColorSpace space = frame.av->colorspace;
  if (space == AVCOL_SPC_BT2020_NCL || space == AVCOL_SPC_BT2020_CL) return Matrix::Bt2020;
  return space == AVCOL_SPC_BT709 ? Matrix::Bt709 : Matrix::Bt601;
}

}  // namespace chaoscrypt::videoio

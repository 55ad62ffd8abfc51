#include "videoio/decoder.hpp"

#include <array>

#include "chaoscrypt/region_text.hpp"
#include "videoio/ffmpeg.hpp"
#include "videoio/records.hpp"

extern "C" {
#include <libavfilter/buffersink.h>
#include <libavfilter/buffersrc.h>
}

namespace chaoscrypt::videoio {
namespace {

// A decoder reorders frames, and takes a number along with each.
#if LIBAVCODEC_VERSION_MAJOR >= 60
void attachMark(AVCodecContext& /*codec*/, AVPacket& packet, std::int64_t mark) {
  packet.opaque = reinterpret_cast<void*>(static_cast<std::intptr_t>(mark));
}
void readMark(Frame& frame) {
  frame.mark = reinterpret_cast<std::intptr_t>(frame.av->opaque);
  frame.duration = frame.av->duration;
}
constexpr int kMarkFlag = AV_CODEC_FLAG_COPY_OPAQUE;
#else
void attachMark(AVCodecContext& codec, AVPacket& /*packet*/, std::int64_t mark) {
  codec.reordered_opaque = mark;
}
void readMark(Frame& frame) {
  frame.mark = frame.av->reordered_opaque;
  frame.duration = frame.av->pkt_duration;
}
constexpr int kMarkFlag = 0;
#endif

std::string fractionText(int numerator, int denominator) {
  return std::to_string(numerator) + '/' + std::to_string(denominator);
}

}  // namespace

Decoder::Decoder(const Demuxer& source, int track) {
  open(source.stream(track), source.name(), source.maxPixels(), source.isLive());
}

Decoder::Decoder(const Fields& track) {
  constexpr std::uint64_t kMaxPixels = 1 << 26;
  const Owned<AVFormatContext> holder(allocated(avformat_alloc_context()));
  AVStream& stream = *allocated(avformat_new_stream(holder.get(), nullptr));
  restoreTrack(track, stream);
  open(stream, "the recording", kMaxPixels, true);
}

void Decoder::open(const AVStream& stream, const std::string& name, std::uint64_t maxPixels, bool live) {
  const AVCodecID id = stream.codecpar->codec_id;
  const AVCodec* codec = avcodec_find_decoder(id);
  // FFmpeg's own decoders leave WebM's alpha out, and so would show what it hides.
  const AVDictionaryEntry* const alpha = av_dict_get(stream.metadata, "alpha_mode", nullptr, 0);
  const bool needsLibvpx = alpha != nullptr && alpha->value != std::string_view("0") &&
                           (id == AV_CODEC_ID_VP8 || id == AV_CODEC_ID_VP9);
  if (needsLibvpx) codec = avcodec_find_decoder_by_name(id == AV_CODEC_ID_VP8 ? "libvpx" : "libvpx-vp9");
  if (codec == nullptr) {
    throw FileError(name, "this FFmpeg has no decoder for its " +
                              trackName(stream.index, describeTrack(stream)) +
                              (needsLibvpx ? " with alpha. Use one built with libvpx." : "."));
  }
  codec_.reset(allocated(avcodec_alloc_context3(codec)));
  check(avcodec_parameters_to_context(codec_.get(), stream.codecpar), name, "decoded");
  codec_->pkt_timebase = stream.time_base;
  codec_->flags |= kMarkFlag;
  codec_->thread_count = 0;
  // Decoders pad a frame's rows before they compare.
  codec_->max_pixels =
      static_cast<std::int64_t>(std::min<std::uint64_t>(maxPixels + maxPixels / 8 + 4096, INT_MAX));
  // A thread for each frame would hold back as many frames as there are cores.
  if (live) codec_->thread_type = FF_THREAD_SLICE;
  check(avcodec_open2(codec_.get(), codec, nullptr), name, "decoded");
}

void Decoder::complete(Fields& track) const {
  for (const auto& [name, number] : {std::pair{"width", codec_->width},
                                     {"height", codec_->height},
                                     {"sample-rate", codec_->sample_rate},
                                     {"channels", codec_->ch_layout.nb_channels},
                                     {"frame-size", codec_->frame_size}}) {
    if (number > 0 && track.count(name) == 0) setText(track, name, std::to_string(number));
  }
}

std::vector<Frame> Decoder::decode(const Packet* packet, std::int64_t mark) {
  if (packet != nullptr && packet->data.empty()) return {};
  const auto succeeded = [this](int result) {
    if (result == AVERROR(ENOMEM)) throw std::bad_alloc();
    damage_ = damage_ || result < 0;
    return result >= 0;
  };
  const Owned<AVPacket> sent = packet != nullptr ? packetOf(*packet) : nullptr;
  if (sent) attachMark(*codec_, *sent, mark);
  succeeded(avcodec_send_packet(codec_.get(), sent.get()));

  std::vector<Frame> frames;
  for (int failures = 0; failures < 64;) {
    Frame frame{Owned<AVFrame>(allocated(av_frame_alloc()))};
    const int result = avcodec_receive_frame(codec_.get(), frame.av.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) break;
    if (!succeeded(result)) {
      ++failures;
      continue;
    }
    // An edit list hides it. Some decoders, such as MJPEG's in FFmpeg 5, pass it on all the same.
    if ((frame.av->flags & AV_FRAME_FLAG_DISCARD) != 0) continue;
    damage_ = damage_ || frame.av->decode_error_flags != 0;
    frame.av->pts = frame.pts = frame.av->best_effort_timestamp;
    readMark(frame);
    frames.push_back(std::move(frame));
  }
  return frames;
}

void Filters::build(const std::string& text, const char* source, const char* sink) {
  if (text == text_) return;
  graph_.reset(allocated(avfilter_graph_alloc()));
  AVFilterInOut* inputs = nullptr;
  AVFilterInOut* outputs = nullptr;
  const std::string whole = source + ('=' + text + ',') + sink;
  check(avfilter_graph_parse2(graph_.get(), whole.c_str(), &inputs, &outputs), name_, "converted");
  check(avfilter_graph_config(graph_.get(), nullptr), name_, "converted");
  source_ = avfilter_graph_get_filter(graph_.get(), source);
  sink_ = avfilter_graph_get_filter(graph_.get(), sink);
  text_ = text;
}

std::vector<Frame> Filters::run(const Frame* frame) {
  check(av_buffersrc_write_frame(source_, frame != nullptr ? frame->av.get() : nullptr), name_, "converted");
  for (std::vector<Frame> frames;;) {
    Frame next{Owned<AVFrame>(allocated(av_frame_alloc()))};
    const int result = av_buffersink_get_frame(sink_, next.av.get());
    if (result == AVERROR(EAGAIN) || result == AVERROR_EOF) return frames;
    check(result, name_, "converted");
    next.pts = next.av->pts;
    frames.push_back(std::move(next));
  }
}

Frame Filters::picture(const Frame& frame, const std::string& chain) {
  const AVFrame& av = *frame.av;
  std::string source = "video_size=" + sidesText(av.width, av.height) +
                       ":pix_fmt=" + std::to_string(av.format) + ":time_base=1/1:pixel_aspect=" +
                       fractionText(av.sample_aspect_ratio.num, std::max(av.sample_aspect_ratio.den, 1));
  if (LIBAVFILTER_VERSION_MAJOR >= 10)
    source += ":colorspace=" + std::to_string(av.colorspace) + ":range=" + std::to_string(av.color_range);
  build(source + ',' + chain, "buffer@in", "buffersink@out");
  return {std::move(run(&frame).at(0).av), frame.pts, frame.duration, frame.mark};
}

std::vector<Frame> Filters::sound(const Frame* frame, Fraction tick, const std::string& chain) {
  if (frame == nullptr) return graph_ ? run(nullptr) : std::vector<Frame>();
  const AVFrame& av = *frame->av;
  std::array<char, 256> layout{};
  av_channel_layout_describe(&av.ch_layout, layout.data(), layout.size());
  build("time_base=" + fractionText(tick.numerator, tick.denominator) +
            ":sample_rate=" + std::to_string(av.sample_rate) + ":sample_fmt=" + std::to_string(av.format) +
            (av.ch_layout.order == AV_CHANNEL_ORDER_UNSPEC
                 ? ":channels=" + std::to_string(av.ch_layout.nb_channels)
                 : std::string(":channel_layout=") + layout.data()) +
            ',' + chain,
        "abuffer@in", "abuffersink@out");
  return run(frame);
}

}  // namespace chaoscrypt::videoio

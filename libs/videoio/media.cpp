#include "videoio/media.hpp"

#include <algorithm>
#include <array>

#include "videoio/ffmpeg.hpp"

extern "C" {
#include <libavfilter/avfilter.h>
#include <libavutil/parseutils.h>
}

namespace chaoscrypt::videoio {

static_assert(kNoTime == AV_NOPTS_VALUE && kSecond == AV_TIME_BASE);

void Free::operator()(AVCodecContext* codec) const {
  avcodec_free_context(&codec);
}

void Free::operator()(AVFilterGraph* graph) const {
  avfilter_graph_free(&graph);
}

void Free::operator()(AVFormatContext* file) const {
  if (file->oformat == nullptr) return avformat_close_input(&file);
  avio_closep(&file->pb);
  avformat_free_context(file);
}

void Free::operator()(AVFrame* frame) const {
  av_frame_free(&frame);
}

void Free::operator()(AVIOContext* stream) const {
  av_freep(static_cast<void*>(&stream->buffer));
  avio_context_free(&stream);
}

void Free::operator()(AVPacket* packet) const {
  av_packet_free(&packet);
}

void check(int result, const std::string& name, const char* action) {
  if (result >= 0) return;
  if (result == AVERROR(ENOMEM)) throw std::bad_alloc();
  std::array<char, AV_ERROR_MAX_STRING_SIZE> text{};
  av_strerror(result, text.data(), text.size());
  throw FileError(name, std::string("cannot be ") + action + ": " + text.data() + ".");
}

#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(60, 31, 100)
ByteSpan sideDataOf(const AVStream& stream, AVPacketSideDataType type) {
  const AVPacketSideData* const found =
      av_packet_side_data_get(stream.codecpar->coded_side_data, stream.codecpar->nb_coded_side_data, type);
  return found == nullptr ? ByteSpan() : ByteSpan(found->data, found->size);
}

void addSideData(AVStream& stream, AVPacketSideDataType type, ByteSpan data) {
  AVCodecParameters& codec = *stream.codecpar;
  std::copy(data.begin(), data.end(),
            allocated(av_packet_side_data_new(&codec.coded_side_data, &codec.nb_coded_side_data, type,
                                              data.size, 0))
                ->data);
}
#else
ByteSpan sideDataOf(const AVStream& stream, AVPacketSideDataType type) {
  std::size_t size = 0;
  const std::uint8_t* const data = av_stream_get_side_data(&stream, type, &size);
  return {data, size};
}

void addSideData(AVStream& stream, AVPacketSideDataType type, ByteSpan data) {
  std::copy(data.begin(), data.end(), allocated(av_stream_new_side_data(&stream, type, data.size)));
}
#endif

std::int64_t microseconds(std::int64_t ticks, Fraction tick) {
  return std::clamp(av_rescale_q(ticks, rational(tick), {1, kSecond}), -veiled_video::kMaxTime,
                    veiled_video::kMaxTime);
}

std::int64_t ticks(std::int64_t microseconds, Fraction tick) {
  return std::clamp(av_rescale_q(microseconds, {1, kSecond}, rational(tick)), -veiled_video::kMaxTime,
                    veiled_video::kMaxTime);
}

std::string timeText(std::int64_t microseconds) {
  const std::string text =
      std::to_string(static_cast<double>(microseconds) / 1e6 + (microseconds < 0 ? -0.0005 : 0.0005));
  return text.substr(0, text.size() - 3) + " s";
}

std::optional<std::int64_t> parseTime(const std::string& text) {
  std::int64_t time = 0;
  if (av_parse_time(&time, text.c_str(), 1) < 0 || time < 0) return std::nullopt;
  return time;
}

std::string textOf(const Fields& fields, const std::string& name) {
  const auto found = fields.find(name);
  return found == fields.end() ? "" : std::string(ByteSpan(found->second).text());
}

void setText(Fields& fields, const std::string& name, const std::string& text) {
  fields[name].assign(text.begin(), text.end());
}

Fraction tickOf(const Fields& track) {
  const auto part = [&](const char* name) {
    return static_cast<int>(
        std::clamp<long long>(std::strtoll(textOf(track, name).c_str(), nullptr, 10), 1, INT_MAX));
  };
  return {part("tick-num"), part("tick-den")};
}

bool isCover(const Fields& track) {
  return (std::strtoll(textOf(track, "disposition").c_str(), nullptr, 10) & AV_DISPOSITION_ATTACHED_PIC) != 0;
}

bool isMovingPicture(const Fields& track) {
  return textOf(track, "kind") == "video" && !isCover(track);
}

std::string trackName(std::size_t number, const Fields& track) {
  return "track " + std::to_string(number) + " (" + textOf(track, "kind") + ", " + textOf(track, "codec") +
         ")";
}

int Frame::width() const {
  return av->width;
}

int Frame::height() const {
  return av->height;
}

ImageView Frame::plane(int number) const {
  const auto side = [number](int full) { return number == 0 ? full : (full + 1) / 2; };
  const PixelFormat format{Sample::U8, av->format == AV_PIX_FMT_BGR24 ? Layout::Bgr : Layout::Gray};
  return {{side(av->width), side(av->height), format},
          av->data[number],
          static_cast<std::size_t>(av->linesize[number])};
}

Frame Frame::withPixels(ConstImageView bgr) const {
  Frame frame{Owned<AVFrame>(allocated(av_frame_alloc())), pts, duration, mark};
  AVFrame& to = *frame.av;
  to.format = AV_PIX_FMT_BGR0;
  to.width = bgr.info.width;
  to.height = bgr.info.height;
  if (av_frame_copy_props(&to, av.get()) < 0 || av_frame_get_buffer(&to, 0) < 0) throw std::bad_alloc();
  to.colorspace = AVCOL_SPC_RGB;
  to.color_range = AVCOL_RANGE_JPEG;
  for (int y = 0; y < to.height; ++y) {
    std::uint8_t* pixel = to.data[0] + static_cast<std::ptrdiff_t>(y) * to.linesize[0];
    for (const std::uint8_t* from = bgr.row(y); from != bgr.row(y) + bgr.info.rowBytes();
         from += 3, pixel += 4) {
      std::copy_n(from, 3, pixel);
      pixel[3] = 0;
    }
  }
  return frame;
}

}  // namespace chaoscrypt::videoio

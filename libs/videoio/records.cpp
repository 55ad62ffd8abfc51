#include "videoio/records.hpp"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <limits>
#include <sstream>

#include "videoio/ffmpeg.hpp"

namespace chaoscrypt::videoio {
namespace {

struct SideData {
  const char* name;
  AVPacketSideDataType type;
  std::size_t leastBytes;  ///< FFmpeg reads so many without asking.
};

constexpr SideData kSideData[] {
  {"new-extradata", AV_PKT_DATA_NEW_EXTRADATA, 1}, {"palette", AV_PKT_DATA_PALETTE, 1024},
      {"skip-samples", AV_PKT_DATA_SKIP_SAMPLES, 10},
      {"block-additional", AV_PKT_DATA_MATROSKA_BLOCKADDITIONAL, 8},
      {"webvtt-identifier", AV_PKT_DATA_WEBVTT_IDENTIFIER, 1},
      {"webvtt-settings", AV_PKT_DATA_WEBVTT_SETTINGS, 1}, {"display-matrix", AV_PKT_DATA_DISPLAYMATRIX, 36},
      {"mastering-display", AV_PKT_DATA_MASTERING_DISPLAY_METADATA, 88},
      {"content-light", AV_PKT_DATA_CONTENT_LIGHT_LEVEL, 8}, {"dolby-vision", AV_PKT_DATA_DOVI_CONF, 8},
      {"spherical", AV_PKT_DATA_SPHERICAL, 36}, {"stereo", AV_PKT_DATA_STEREO3D, 8},
#if LIBAVCODEC_VERSION_INT >= AV_VERSION_INT(61, 19, 100)
      {kCropField, AV_PKT_DATA_FRAME_CROPPING, sizeof(std::uint32_t) * 4},
#endif
};
/// Later releases of FFmpeg have added members to some of those.
constexpr std::size_t kPaddedBytes = 64;

constexpr std::string_view kTag = "tag:";
constexpr std::string_view kChapter = "chapter:";

/// Calls `visit(name, number)` for each number that describes a stream, const or not.
template <class Stream, class Visit>
void forEachNumber(Stream& stream, Visit&& visit) {
  AVCodecParameters& codec = *stream.codecpar;
  visit("tick-num", stream.time_base.num);
  visit("tick-den", stream.time_base.den);
  visit("rate-num", stream.avg_frame_rate.num);
  visit("rate-den", stream.avg_frame_rate.den);
  visit("disposition", stream.disposition);
  visit("fourcc", codec.codec_tag);
  visit("bit-rate", codec.bit_rate);
  visit("coded-bits", codec.bits_per_coded_sample);
  visit("raw-bits", codec.bits_per_raw_sample);
  visit("profile", codec.profile);
  visit("level", codec.level);
  visit("width", codec.width);
  visit("height", codec.height);
  visit("aspect-num", codec.sample_aspect_ratio.num);
  visit("aspect-den", codec.sample_aspect_ratio.den);
  visit("field-order", codec.field_order);
  visit("range", codec.color_range);
  visit("primaries", codec.color_primaries);
  visit("transfer", codec.color_trc);
  visit("matrix", codec.color_space);
  visit("chroma-location", codec.chroma_location);
  visit("reorder", codec.video_delay);
  visit("channels", codec.ch_layout.nb_channels);
  visit("sample-rate", codec.sample_rate);
  visit("block-align", codec.block_align);
  visit("frame-size", codec.frame_size);
  visit("initial-padding", codec.initial_padding);
  visit("trailing-padding", codec.trailing_padding);
  visit("seek-preroll", codec.seek_preroll);
}

/// The largest that FFmpeg knows. It looks some of them up in tables.
template <class Number>
constexpr std::int64_t kMost = std::numeric_limits<Number>::max();
template <>
constexpr std::int64_t kMost<AVFieldOrder> = AV_FIELD_BT;
template <>
constexpr std::int64_t kMost<AVColorRange> = AVCOL_RANGE_NB - 1;
template <>
constexpr std::int64_t kMost<AVColorPrimaries> = AVCOL_PRI_NB - 1;
template <>
constexpr std::int64_t kMost<AVColorTransferCharacteristic> = AVCOL_TRC_NB - 1;
template <>
constexpr std::int64_t kMost<AVColorSpace> = AVCOL_SPC_NB - 1;
template <>
constexpr std::int64_t kMost<AVChromaLocation> = AVCHROMA_LOC_NB - 1;

std::int64_t numberOf(const Fields& fields, const std::string& name) {
  return std::strtoll(textOf(fields, name).c_str(), nullptr, 10);
}

void describeTags(const AVDictionary* tags, Fields& fields) {
  for (const AVDictionaryEntry* tag = nullptr;
       (tag = av_dict_get(tags, "", tag, AV_DICT_IGNORE_SUFFIX)) != nullptr;)
    setText(fields, std::string(kTag) + tag->key, tag->value);
}

void restoreTags(const Fields& fields, AVDictionary** tags) {
  for (const auto& field : fields) {
    if (field.first.rfind(kTag, 0) == 0)
      av_dict_set(tags, field.first.c_str() + kTag.size(), textOf(fields, field.first).c_str(), 0);
  }
}

template <class Find>
void describeSideData(Fields& fields, Find&& find) {
  for (const SideData& kind : kSideData) {
    if (const ByteSpan data = find(kind.type); data.size > 0)
      fields[kind.name].assign(data.begin(), data.end());
  }
}

template <class Add>
void restoreSideData(const Fields& fields, Add&& add) {
  for (const SideData& kind : kSideData) {
    const auto found = fields.find(kind.name);
    if (found == fields.end() || found->second.size() < kind.leastBytes) continue;
    Bytes data = found->second;
    if (kind.type == AV_PKT_DATA_STEREO3D || kind.type == AV_PKT_DATA_DOVI_CONF)
      data.resize(std::max(data.size(), kPaddedBytes));
    add(kind.type, data);
  }
}

}  // namespace

Fields describeTrack(const AVStream& stream) {
  const AVCodecParameters& codec = *stream.codecpar;
  Fields track;
  const auto setName = [&track](const char* name, const char* text) {
    if (text != nullptr) setText(track, name, text);
  };
  setName("kind", av_get_media_type_string(codec.codec_type));
  setName("codec", avcodec_get_name(codec.codec_id));
  if (codec.codec_type == AVMEDIA_TYPE_VIDEO)
    setName("samples", av_get_pix_fmt_name(static_cast<AVPixelFormat>(codec.format)));
  if (codec.codec_type == AVMEDIA_TYPE_AUDIO)
    setName("samples", av_get_sample_fmt_name(static_cast<AVSampleFormat>(codec.format)));
  forEachNumber(stream, [&track](const char* name, std::int64_t number) {
    if (number != 0) setText(track, name, std::to_string(number));
  });
  if (stream.sample_aspect_ratio.num > 0) {
    setText(track, "aspect-num", std::to_string(stream.sample_aspect_ratio.num));
    setText(track, "aspect-den", std::to_string(stream.sample_aspect_ratio.den));
  }
  if (codec.ch_layout.order == AV_CHANNEL_ORDER_NATIVE)
    setText(track, "channel-mask", std::to_string(codec.ch_layout.u.mask));
  if (codec.extradata_size > 0)
    track["extradata"].assign(codec.extradata, codec.extradata + codec.extradata_size);
  describeSideData(track, [&stream](AVPacketSideDataType type) { return sideDataOf(stream, type); });
  describeTags(stream.metadata, track);
  return track;
}

void restoreTrack(const Fields& track, AVStream& stream) {
  AVCodecParameters& codec = *stream.codecpar;
  forEachNumber(stream, [&track, &codec](const char* name, auto& number) {
    using Number = std::remove_reference_t<decltype(number)>;
    const void* const place = &number;
    const std::int64_t least = place == &codec.profile || place == &codec.level ? INT_MIN : 0;
    const std::int64_t value = numberOf(track, name);
    number = static_cast<Number>(value >= least && value <= kMost<Number> ? value : 0);
  });
  stream.sample_aspect_ratio = codec.sample_aspect_ratio;
  for (int kind = 0; kind < AVMEDIA_TYPE_NB; ++kind) {
    if (textOf(track, "kind") == av_get_media_type_string(static_cast<AVMediaType>(kind)))
      codec.codec_type = static_cast<AVMediaType>(kind);
  }
  if (const AVCodecDescriptor* known = avcodec_descriptor_get_by_name(textOf(track, "codec").c_str()))
    codec.codec_id = known->id;
  const std::string samples = textOf(track, "samples");
  if (codec.codec_type == AVMEDIA_TYPE_VIDEO) codec.format = av_get_pix_fmt(samples.c_str());
  if (codec.codec_type == AVMEDIA_TYPE_AUDIO) codec.format = av_get_sample_fmt(samples.c_str());
  if (const std::int64_t mask = numberOf(track, "channel-mask"); mask != 0)
    av_channel_layout_from_mask(&codec.ch_layout, mask);
  if (const std::string extradata = textOf(track, "extradata"); !extradata.empty()) {
    codec.extradata =
        static_cast<std::uint8_t*>(allocated(av_mallocz(extradata.size() + AV_INPUT_BUFFER_PADDING_SIZE)));
    codec.extradata_size = static_cast<int>(extradata.size());
    std::copy(extradata.begin(), extradata.end(), codec.extradata);
  }
  restoreSideData(track,
                  [&stream](AVPacketSideDataType type, ByteSpan data) { addSideData(stream, type, data); });
  restoreTags(track, &stream.metadata);
}

Fields describeContainer(const AVFormatContext& file) {
  Fields container;
  setText(container, "format", file.iformat->name);
  describeTags(file.metadata, container);
  for (unsigned i = 0; i < file.nb_chapters; ++i) {
    const AVChapter& chapter = *file.chapters[i];
    const AVDictionaryEntry* const title = av_dict_get(chapter.metadata, "title", nullptr, 0);
    const Fraction tick = fraction(chapter.time_base);
    setText(container, std::string(kChapter) + std::to_string(i),
            std::to_string(microseconds(chapter.start, tick)) + ' ' +
                std::to_string(microseconds(chapter.end, tick)) + ' ' +
                (title != nullptr ? title->value : ""));
  }
  return container;
}

void restoreContainer(const Fields& container, AVFormatContext& file) {
  restoreTags(container, &file.metadata);
  while (true) {
    std::istringstream text(textOf(container, std::string(kChapter) + std::to_string(file.nb_chapters)));
    AVChapter chapter{file.nb_chapters + 1, {1, kSecond}, 0, 0, nullptr};
    if (!(text >> chapter.start >> chapter.end)) return;
    std::string title;
    if (std::getline(text.ignore(), title, '\0')) av_dict_set(&chapter.metadata, "title", title.c_str(), 0);
    file.chapters = static_cast<AVChapter**>(allocated(
        av_realloc_array(static_cast<void*>(file.chapters), file.nb_chapters + 1, sizeof(AVChapter*))));
    file.chapters[file.nb_chapters] = static_cast<AVChapter*>(allocated(av_memdup(&chapter, sizeof chapter)));
    ++file.nb_chapters;
  }
}

Packet recordOf(const AVPacket& packet) {
  Packet record;
  record.track = packet.stream_index;
  record.key = (packet.flags & AV_PKT_FLAG_KEY) != 0;
  record.discard = (packet.flags & AV_PKT_FLAG_DISCARD) != 0;
  record.pts = packet.pts;
  record.dts = packet.dts;
  record.duration = packet.duration;
  record.data.assign(packet.data, packet.data + packet.size);
  describeSideData(record.sideData, [&packet](AVPacketSideDataType type) {
    std::size_t size = 0;
    const std::uint8_t* const data = av_packet_get_side_data(&packet, type, &size);
    return ByteSpan(data, size);
  });
  return record;
}

Owned<AVPacket> packetOf(const Packet& record) {
  Owned<AVPacket> packet(allocated(av_packet_alloc()));
  if (av_new_packet(packet.get(), static_cast<int>(record.data.size())) < 0) throw std::bad_alloc();
  std::copy(record.data.begin(), record.data.end(), packet->data);
  packet->stream_index = record.track;
  packet->flags = (record.key ? AV_PKT_FLAG_KEY : 0) | (record.discard ? AV_PKT_FLAG_DISCARD : 0);
  packet->pts = record.pts;
  packet->dts = record.dts;
  packet->duration = record.duration;
  restoreSideData(record.sideData, [&packet](AVPacketSideDataType type, ByteSpan data) {
    std::copy(data.begin(), data.end(), allocated(av_packet_new_side_data(packet.get(), type, data.size)));
  });
  return packet;
}

}  // namespace chaoscrypt::videoio

#include "videoio/muxer.hpp"

#include <algorithm>

#include "files/path_text.hpp"
#include "videoio/ffmpeg.hpp"
#include "videoio/records.hpp"

namespace chaoscrypt::videoio {
namespace {

/// Blu-ray's and AVCHD's kind of MPEG-TS, which FFmpeg knows only by a file's name.
constexpr const char* kM2ts = "m2ts";

const char* muxerOf(const std::string& container) {
  return container == kM2ts ? "mpegts" : container.c_str();
}

bool isMedia(const Fields& track) {
  return textOf(track, "kind") == "video" || textOf(track, "kind") == "audio";
}

/// 1, 0, or less where FFmpeg cannot tell.
int knowsCodec(const AVOutputFormat* format, const Fields& track) {
  const AVCodecDescriptor* const codec = avcodec_descriptor_get_by_name(textOf(track, "codec").c_str());
  return codec == nullptr ? 0 : avformat_query_codec(format, codec->id, FF_COMPLIANCE_NORMAL);
}

/// A track that a source announces and never sends has no size or rate, and no container takes it.
bool hasPlace(const AVOutputFormat* format, const Fields& track) {
  if (isMedia(track)) return track.count("width") + track.count("sample-rate") > 0;
  if (textOf(track, "kind") == "attachment")
    return std::string_view(format->name) == "matroska" && track.count("extradata") > 0;
  return knowsCodec(format, track) != 0;
}

/// Another container's four characters for the codec stay only where this one has none of its own.
void chooseFourcc(const AVOutputFormat& format, AVCodecParameters& codec) {
  unsigned own = 0;
  if (format.codec_tag != nullptr && av_codec_get_id(format.codec_tag, codec.codec_tag) != codec.codec_id &&
      av_codec_get_tag2(format.codec_tag, codec.codec_id, &own) != 0)
    codec.codec_tag = 0;
}

}  // namespace

std::string containerFor(const std::string& path) {
  if (extensionOf(path) == ".mts" || extensionOf(path) == ".m2ts") return kM2ts;
  const AVOutputFormat* const format = av_guess_format(nullptr, ("x" + extensionOf(path)).c_str(), nullptr);
  // The others write files of their own choosing.
  return format != nullptr && (format->flags & AVFMT_NOFILE) == 0 ? format->name : "";
}

bool isMp4(const std::string& container) {
  return container == "mp4" || container == "mov" || container == "ipod" || container == "3gp" ||
         container == "3g2";
}

bool namesKindOf(const std::string& path, const std::string& demuxer) {
  const std::string container = containerFor(path);
  const AVInputFormat* const format = av_find_input_format(demuxer.substr(0, demuxer.find(',')).c_str());
  return container.empty() ||
         (format != nullptr &&
          (format == av_find_input_format(isMp4(container) ? "mp4" : muxerOf(container)) ||
           av_match_ext(path.c_str(), format->extensions) != 0));
}

bool holds(const std::string& container, const std::vector<Fields>& tracks) {
  const AVOutputFormat* const format = av_guess_format(muxerOf(container), nullptr, nullptr);
  return std::all_of(tracks.begin(), tracks.end(), [format](const Fields& track) {
    return !isMedia(track) || knowsCodec(format, track) == 1;
  });
}

std::string Muxer::addTracks(const std::string& url, const Contents& contents) {
  av_log_set_level(AV_LOG_QUIET);
  AVFormatContext* file = nullptr;
  check(avformat_alloc_output_context2(&file, nullptr, muxerOf(contents.container), url.c_str()), name_,
        "written");
  file_.reset(file);
  file->strict_std_compliance = FF_COMPLIANCE_UNOFFICIAL;  // For Dolby Vision and projections.
  restoreContainer(contents.description, *file);
  std::string codecs;
  for (const Fields& fields : contents.tracks) {
    Track& track = tracks_.emplace_back();
    if (!hasPlace(file->oformat, fields)) continue;
    track.stream = allocated(avformat_new_stream(file, nullptr));
    restoreTrack(fields, *track.stream);
    chooseFourcc(*file->oformat, *track.stream->codecpar);
    if (track.stream->time_base.num <= 0 || track.stream->time_base.den <= 0)
      track.stream->time_base = {1, 90000};
    track.tick = fraction(track.stream->time_base);
    codecs += (codecs.empty() ? "" : ", ") + textOf(fields, "codec");
  }
  return codecs;
}

Muxer::Muxer(const std::string& url, std::string name, const Contents& contents) : name_(std::move(name)) {
  const std::string codecs = addTracks(url, contents);
  AVFormatContext* const file = file_.get();
  Dictionary options;
  // The index waits for the first fragment, which tells when each track starts.
  options.set("movflags", contents.fragmented ? "delay_moov+default_base_moof" : "faststart");
  if (contents.container == kM2ts) options.set("mpegts_m2ts_mode", "1");
  if (contents.fragmented) {
    file->flush_packets = 1;
    options.set("frag_duration", std::to_string(kSecond));
    options.set("cluster_time_limit", "1000");
  }
  check(avio_open(&file->pb, url.c_str(), AVIO_FLAG_WRITE), name_, "written");
  const int result = avformat_write_header(file, options.get());
  check(file->pb->error, name_, "written");
  if (result < 0) {
    throw FileError(name_, "a file of this kind cannot hold these tracks: " + codecs + ".");
  }
}

Muxer::Muxer(const std::string& url, std::string name, const Contents& contents,
             const std::map<std::string, std::string>& settings, std::function<bool()> stopped)
    : name_(std::move(name)), stopped_(std::move(stopped)) {
  addTracks(url, contents);
  file_->interrupt_callback = {[](void* self) { return static_cast<Muxer*>(self)->stopped_() ? 1 : 0; },
                               this};
  file_->max_interleave_delta = kSecond;
  Dictionary options;
  for (const auto& [setting, value] : settings) options.set(setting.c_str(), value);
  const int result = avformat_write_header(file_.get(), options.get());
  check(result == AVERROR_EXIT ? AVERROR(ETIMEDOUT) : result, name_, "written");
}

Muxer::~Muxer() {
  // RTSP closes its connection nowhere else.
  if (stopped_) av_write_trailer(file_.get());
}

void Muxer::mendTimes(AVPacket& packet, Track& track) const {
  const std::int64_t step =
      std::max<std::int64_t>(1, track.lastDts == kNoTime ? packet.duration : track.lastDuration);
  // A clock that starts again, as in joined recordings, goes on where it was.
  const std::int64_t jitter = av_rescale_q(1, {1, 2}, track.stream->time_base);
  if (packet.dts != kNoTime && track.lastDts != kNoTime && packet.dts + track.shift < track.lastDts - jitter)
    track.shift = track.lastDts + step - packet.dts;
  if (packet.pts != kNoTime) packet.pts += track.shift;
  if (packet.dts != kNoTime) {
    packet.dts += track.shift;
  } else {
    const std::int64_t delay = std::clamp(track.stream->codecpar->video_delay, 0, 16) * step;
    packet.dts = track.lastDts != kNoTime ? track.lastDts + step
                 : packet.pts != kNoTime  ? packet.pts - delay
                                          : 0;
    if (packet.pts != kNoTime) packet.dts = std::min(packet.dts, packet.pts);
  }
  if (track.lastDts != kNoTime)
    packet.dts =
        std::max(packet.dts, track.lastDts + ((file_->oformat->flags & AVFMT_TS_NONSTRICT) != 0 ? 0 : 1));
  packet.pts = std::max(packet.pts, packet.dts);
  track.lastDts = packet.dts;
  track.lastDuration = packet.duration;
}

bool Muxer::write(const Packet& record, std::int64_t origin) {
  if (record.track >= tracks_.size() || tracks_[record.track].stream == nullptr) return false;
  Track& track = tracks_[record.track];
  const Owned<AVPacket> packet = packetOf(record);
  packet->stream_index = track.stream->index;
  const std::int64_t offset = av_rescale_q(origin, {1, kSecond}, rational(track.tick));
  for (std::int64_t* time : {&packet->pts, &packet->dts}) {
    if (*time != kNoTime) *time = av_sat_sub64(*time, offset);
  }
  av_packet_rescale_ts(packet.get(), rational(track.tick), track.stream->time_base);
  for (const std::int64_t time : {packet->pts, packet->dts, packet->duration, track.lastDts, track.shift}) {
    if (time != kNoTime && std::abs(time) > 4 * veiled_video::kMaxTime)
      throw FileError(name_, "cannot be written: its timestamps are out of range.");
  }
  mendTimes(*packet, track);
  const int result = av_interleaved_write_frame(file_.get(), packet.get());
  check(result == AVERROR_EXIT ? AVERROR(ETIMEDOUT) : result, name_, "written");
  return true;
}

void Muxer::flush() {
  check(av_interleaved_write_frame(file_.get(), nullptr), name_, "written");
  // MP4's first flush writes only the index.
  for (int turn = 0; turn < 2; ++turn) check(av_write_frame(file_.get(), nullptr), name_, "written");
  avio_flush(file_->pb);
  check(file_->pb->error, name_, "written");
}

void Muxer::finish() {
  check(av_write_trailer(file_.get()), name_, "written");
  check(avio_closep(&file_->pb), name_, "written");
}

}  // namespace chaoscrypt::videoio

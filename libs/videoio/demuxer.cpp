#include "videoio/demuxer.hpp"

#include <fcntl.h>
#include <poll.h>

#include <algorithm>
#include <filesystem>

#include "files/input_file.hpp"
#include "videoio/ffmpeg.hpp"
#include "videoio/records.hpp"

extern "C" {
#include <libavdevice/avdevice.h>
}

namespace chaoscrypt::videoio {
namespace {

constexpr std::string_view kRtsp = "rtsp://";
constexpr int kPipeBuffer = 1 << 16;
constexpr int kPollMilliseconds = 100;
constexpr std::int64_t kRtspPatience = 20 * kSecond;

bool isRtsp(const std::string& source) {
  return source.rfind(kRtsp, 0) == 0;
}

}  // namespace

std::string sourceName(const std::string& source) {
  const std::size_t scheme = source.find("://");
  if (scheme == std::string::npos) return inputName(source);
  const std::size_t user = source.rfind('@');
  const std::string rest = source.substr(user != std::string::npos && user > scheme ? user + 1 : scheme + 3);
  return source.substr(0, scheme + 3) + rest.substr(0, rest.find('?'));
}

bool isLive(const std::string& source) {
  std::error_code ignored;
  return source == "-" || !std::filesystem::is_regular_file(source, ignored);
}

void requireReadable(const std::string& source) {
  if (source == "-" || isRtsp(source) || access(source.c_str(), R_OK) == 0) return;
  if (source.find("://") == std::string::npos) throw systemFailure(source, "read");
  throw FileError(sourceName(source),
                  "of addresses, only rtsp:// is read. Let FFmpeg feed a pipe with this one.");
}

Demuxer::Demuxer(const std::string& source, std::function<bool()> stopped)
    : name_(sourceName(source)), live_(videoio::isLive(source)), stopped_(std::move(stopped)) {
  requireReadable(source);
  av_log_set_level(AV_LOG_QUIET);
  // FFmpeg takes whatever stands before a colon for a protocol.
  std::string url = "file:" + source;
  const AVInputFormat* format = nullptr;
  Dictionary options;
  if (isRtsp(source)) {
    url = source;
    options.set("rtsp_transport", "tcp");  // UDP loses packets.
    options.set("timeout", std::to_string(kRtspPatience));
  } else if (source != "-" && std::filesystem::is_character_file(source)) {
    url = source;
    avdevice_register_all();
    format = av_find_input_format("video4linux2");
    if (format == nullptr) throw FileError(name_, "is a device, and this FFmpeg reads no V4L2 camera.");
  } else if (live_) {
    url = "pipe:";
    options.set("protocol_whitelist", "pipe");  // A playlist must not lead to a file or a host.
    pipe_ = Descriptor(source == "-" ? dup(STDIN_FILENO) : open(source.c_str(), O_RDONLY | O_CLOEXEC));
    if (!pipe_.isOpen()) throw systemFailure(name_, "read");
    pipeStream_.reset(allocated(avio_alloc_context(
        static_cast<std::uint8_t*>(allocated(av_malloc(kPipeBuffer))), kPipeBuffer, 0, this,
        [](void* self, std::uint8_t* bytes, int size) {
          return static_cast<Demuxer*>(self)->readPipe(bytes, size);
        },
        nullptr, nullptr)));
  }

  AVFormatContext* file = allocated(avformat_alloc_context());
  file->pb = pipeStream_.get();
  if (live_)
    file->interrupt_callback = {[](void* self) { return static_cast<Demuxer*>(self)->stopped_() ? 1 : 0; },
                                this};
  check(avformat_open_input(&file, url.c_str(), format, options.get()), name_, "read as a video");
  file_.reset(file);
  check(avformat_find_stream_info(file, nullptr), name_, "read as a video");
  main_ = av_find_best_stream(file, AVMEDIA_TYPE_VIDEO, -1, -1, nullptr, 0);
  if (main_ < 0) throw FileError(name_, "cannot be read as a video: it has no video track.");
}

int Demuxer::readPipe(std::uint8_t* bytes, int size) const {
  pollfd wanted{pipe_.number(), POLLIN, 0};
  while (!stopped_()) {
    if (poll(&wanted, 1, kPollMilliseconds) <= 0) continue;
    const ssize_t count = ::read(pipe_.number(), bytes, size);
    if (count >= 0) return count == 0 ? AVERROR_EOF : static_cast<int>(count);
    if (errno != EINTR && errno != EAGAIN) return AVERROR(errno);
  }
  return AVERROR_EOF;
}

std::optional<Packet> Demuxer::next() {
  const Owned<AVPacket> packet(allocated(av_packet_alloc()));
  while (ending_ == 0) {
    const int result = av_read_frame(file_.get(), packet.get());
    // The packet that a stop cuts short is no part of the recording.
    ending_ = live_ && stopped_() ? AVERROR_EOF : result == AVERROR(EAGAIN) ? 0 : result;
    if (result >= 0) break;
  }
  if (ending_ == AVERROR(ENOMEM)) throw std::bad_alloc();
  if (ending_ != 0) {
    if (!live_ && file_->pb != nullptr) check(file_->pb->error, name_, "read");
    return std::nullopt;
  }
  corrupt_ = corrupt_ || (packet->flags & AV_PKT_FLAG_CORRUPT) != 0;
  Packet record = recordOf(*packet);
  if (packet->pos >= 0) record.position = packet->pos;
  if (const std::int64_t time = std::max(record.pts, record.dts); time != kNoTime) {
    // Twice its length, since containers round and guess the last one's.
    const Fraction unit = tick(record.track);
    reached_ = std::max(reached_, microseconds(time, unit) + 2 * microseconds(record.duration, unit));
  }
  return record;
}

std::optional<Packet> Demuxer::read() {
  if (peek(0) == nullptr) return std::nullopt;
  Packet packet = std::move(ahead_.front());
  ahead_.pop_front();
  return packet;
}

const Packet* Demuxer::peek(std::size_t ahead) {
  while (ahead_.size() <= ahead) {
    std::optional<Packet> packet = next();
    if (!packet) return nullptr;
    ahead_.push_back(std::move(*packet));
  }
  return &ahead_[ahead];
}

bool Demuxer::isMp4() const {
  return file_->iformat == av_find_input_format("mp4");
}

Fields Demuxer::container() const {
  return describeContainer(*file_);
}

std::vector<Fields> Demuxer::tracks() const {
  std::vector<Fields> tracks(file_->nb_streams);
  for (std::size_t i = 0; i < tracks.size(); ++i) tracks[i] = describeTrack(*file_->streams[i]);
  return tracks;
}

std::optional<int> Demuxer::soundTrack() const {
  const int track = av_find_best_stream(file_.get(), AVMEDIA_TYPE_AUDIO, -1, main_, nullptr, 0);
  return track >= 0 ? std::optional(track) : std::nullopt;
}

AVStream& Demuxer::stream(int track) const {
  return *file_->streams[track];
}

Fraction Demuxer::tick(int track) const {
  return fraction(stream(track).time_base);
}

Fraction Demuxer::frameRate() const {
  const Fraction rate = fraction(av_guess_frame_rate(file_.get(), &stream(main_), nullptr));
  return rate.value() >= 0.001 && rate.value() <= 1000 ? rate : Fraction{25, 1};
}

std::int64_t Demuxer::start() const {
  return file_->start_time == kNoTime ? 0 : microseconds(file_->start_time, {1, kSecond});
}

std::int64_t Demuxer::origin() const {
  const std::int64_t pictures = stream(main_).start_time;
  return live_ || start() > kSecond || (pictures != kNoTime && pictures < 0) ? start() : 0;
}

std::string Demuxer::doubt() const {
  if (corrupt_ || (!live_ && ending_ != AVERROR_EOF)) return "some of its packets are incomplete";
  const bool announced = file_->duration_estimation_method == AVFMT_DURATION_FROM_STREAM;
  if (live_ || !announced || file_->duration <= reached_ - std::min<std::int64_t>(start(), 0) + kSecond / 10)
    return "";
  return "it ends before the length that it announces";
}

void Demuxer::requireEndedWell() const {
  if (live_ && ending_ != AVERROR_EOF) check(ending_, name_, "read any further");
}

}  // namespace chaoscrypt::videoio

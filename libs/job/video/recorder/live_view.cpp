#include "job/video/recorder/live_view.hpp"

#include <algorithm>
#include <filesystem>

#include "files/output_file.hpp"
#include "files/path_text.hpp"
#include "job/video/archive/archive.hpp"
#include "videoio/demuxer.hpp"

namespace chaoscrypt::job::video {
namespace {

namespace fs = std::filesystem;
using archive::Event;
using videoio::Packet;

/// Some eight seconds.
constexpr std::size_t kMostBatches = 32;
constexpr const char* kPartMark = "-live-";

bool isAddress(const std::string& target) {
  return target.rfind("rtsp://", 0) == 0;
}

/// FFmpeg deletes only the parts that it has written since it was started.
void removeOldParts(const std::string& playlist) {
  const std::string start = withoutExtension(fileNameOf(playlist)) + kPartMark;
  for (const std::string& name : archive::namesIn(folderOf(playlist))) {
    const std::size_t end = name.find_first_not_of("0123456789", start.size());
    if (name.rfind(start, 0) == 0 && end > start.size() && end != std::string::npos &&
        (name.substr(end) == ".ts" || name.substr(end) == ".ts.tmp"))
      unlink(inFolder(folderOf(playlist), name).c_str());
  }
}

}  // namespace

void LiveView::check(const std::string& target, const std::string& archive) {
  if (isAddress(target)) return;
  const auto refuse = [&target](const char* cause) {
    throw FileError(videoio::sourceName(target), cause, ErrorCode::BadArgument);
  };
  if (target.find("://") != std::string::npos || extensionOf(target) != ".m3u8")
    refuse("a live view goes to an rtsp:// address, or into a playlist whose name ends in .m3u8.");
  if (fs::absolute(target).string().find('%') != std::string::npos)
    refuse("FFmpeg takes a % in a playlist's path for a pattern. Choose another.");
  makeFolders(folderOf(target), Access::Usual);
  std::error_code ignored;
  if (fs::equivalent(folderOf(target), archive, ignored))
    refuse("lies in the archive, which holds only what is recorded. Give it a folder of its own.");
  if (access(folderOf(target).c_str(), W_OK) != 0) throw systemFailure(target, "written");
}

LiveView::LiveView(std::string target, archive::Log log)
    : target_(std::move(target)), log_(std::move(log)), thread_([this] { run(); }) {}

LiveView::~LiveView() {
  {
    const std::lock_guard lock(mutex_);
    ending_ = true;
  }
  changed_.notify_one();
  thread_.join();
}

void LiveView::offer(Batch batch) {
  const std::lock_guard lock(mutex_);
  if (waiting_.size() >= kMostBatches) {
    waiting_.clear();
    overrun_ = true;
  }
  waiting_.push_back(std::move(batch));
  changed_.notify_one();
}

std::optional<LiveView::Batch> LiveView::take() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return ending_ || !waiting_.empty(); });
  if (ending_) return std::nullopt;
  Batch batch = std::move(waiting_.front());
  waiting_.pop_front();
  return batch;
}

void LiveView::run() {
  std::optional<std::string> told;  // The last failure, or nothing after a success.
  while (const std::optional<Batch> batch = take()) {
    try {
      if (overrun_ || batch->contents != contents_) muxer_.reset();
      overrun_ = false;
      contents_ = batch->contents;
      if (!muxer_ && !batch->packets.front().key) continue;
      if (!muxer_) {
        open(*contents_);
        origin_ = videoio::microseconds(batch->packets.front().pts, videoio::tickOf(contents_->tracks[0]));
      }
      send(*batch);
      if (told != "") log_({Event::Kind::ViewStarted, videoio::sourceName(target_)});
      told = "";
    } catch (const std::exception& error) {
      muxer_.reset();
      if (told != error.what() && !ending_) log_({Event::Kind::ViewFailed, error.what()});
      told = error.what();
    }
  }
  muxer_.reset();
}

void LiveView::open(const videoio::Contents& contents) {
  using Settings = std::map<std::string, std::string>;
  if (isAddress(target_)) {
    muxer_.emplace(target_, videoio::sourceName(target_), videoio::Contents{"rtsp", contents.tracks, {}},
                   Settings{{"rtsp_transport", "tcp"}}, [this] { return ending_ || overrun_; });
    return;
  }
  removeOldParts(target_);
  // FFmpeg takes no part of an absolute path for a protocol.
  const std::string path = fs::absolute(target_);
  muxer_.emplace(path, target_, videoio::Contents{"hls", contents.tracks, {}},
                 Settings{{"hls_segment_filename", withoutExtension(path) + kPartMark + "%d.ts"},
                          {"hls_start_number_source", "epoch"},
                          {"hls_flags", "delete_segments+temp_file+omit_endlist+discont_start"}},
                 [] { return false; });  // Stopping would leave an empty playlist.
}

/// At the pace of the packets' times, unless the next batch is there already.
void LiveView::send(const Batch& batch) {
  std::multimap<std::int64_t, const Packet*> inOrder;
  for (const Packet& packet : batch.packets)
    inOrder.emplace(videoio::microseconds(packet.pts, videoio::tickOf(contents_->tracks[packet.track])),
                    &packet);
  const auto begun = std::chrono::steady_clock::now();
  for (const auto& [time, packet] : inOrder) {
    if (time < origin_) continue;
    const std::chrono::microseconds due(std::min(time - inOrder.begin()->first, videoio::kSecond));
    std::unique_lock lock(mutex_);
    changed_.wait_until(lock, begun + due, [this] { return ending_ || !waiting_.empty(); });
    lock.unlock();
    muxer_->write(*packet, origin_);
  }
}

}  // namespace chaoscrypt::job::video

// Sends what shows of a recording to an RTSP server or into an HLS playlist. It has a thread of its own, and
// drops what it cannot get rid of, so that the recording never waits for it.
#pragma once

#include <atomic>
#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "job/video/archive/event.hpp"
#include "videoio/muxer.hpp"

namespace chaoscrypt::job::video {

class LiveView {
 public:
  /// A piece's packets. Another `contents` starts another stream.
  struct Batch {
    std::shared_ptr<const videoio::Contents> contents;
    std::vector<videoio::Packet> packets;
  };

  /// Throws for a target that is neither an RTSP address nor a playlist outside the archive.
  static void check(const std::string& target, const std::string& archive);

  LiveView(std::string target, archive::Log log);
  LiveView(const LiveView&) = delete;
  LiveView& operator=(const LiveView&) = delete;
  ~LiveView();

  void offer(Batch batch);

 private:
  std::optional<Batch> take();
  void run();
  void open(const videoio::Contents& contents);
  void send(const Batch& batch);

  std::string target_;
  archive::Log log_;

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Batch> waiting_;
  std::atomic<bool> ending_ = false;
  std::atomic<bool> overrun_ = false;

  // Only the thread uses these.
  std::optional<videoio::Muxer> muxer_;
  std::shared_ptr<const videoio::Contents> contents_;
  std::int64_t origin_ = 0;

  std::thread thread_;
};

}  // namespace chaoscrypt::job::video

#include "job/video/recorder/record.hpp"

#include <algorithm>
#include <filesystem>

#include "job/video/clock.hpp"
#include "job/video/recorder/pace.hpp"
#include "job/video/recorder/segmenter.hpp"

namespace chaoscrypt::job::video {
namespace {

using archive::Event;
using videoio::kSecond;
using videoio::steadyNow;
using Cause = archive::Outage::Cause;

/// A kill loses the piece that is being gathered.
constexpr std::int64_t kPieceLength = kSecond * 6 / 25;
constexpr std::int64_t kFirstPause = kSecond / 10;
/// It is footage that is lost when the camera returns, so it is short.
constexpr std::int64_t kLongestPause = kSecond * 8 / 10;
/// Cameras lock out whoever keeps trying a wrong password.
constexpr std::int64_t kLongestPauseUnauthorized = 60 * kSecond;
/// A machine that is too slow falls behind every few seconds.
constexpr std::int64_t kBetweenWarnings = 60 * kSecond;

bool isPipe(const std::string& source) {
  std::error_code ignored;
  return source == "-" || std::filesystem::is_fifo(source, ignored);
}

/// Of single frames a recorder would tell without end.
Run withoutFrames(Run run) {
  run.tell = [tell = run.tell](const Notice& notice) {
    if (notice.kind == Notice::Kind::Reshaped || notice.kind == Notice::Kind::NoSound ||
        notice.kind == Notice::Kind::NoPanorama || notice.kind == Notice::Kind::SourceDoubt)
      tell(notice);
  };
  return run;
}

class Recorder {
 public:
  Recorder(const RecordOptions& options, SealingKeys& keys, const Run& run)
      : options_(options), keys_(keys), run_(withoutFrames(run)), writer_(options.archive, clockNow()) {
    for (const std::string& target : options.views) views_.emplace_back(target, options.archive.log);
  }

  void run() {
    for (std::int64_t pause = kFirstPause; !run_.stopped();) {
      writer_.tidy(clockNow());
      if (archive::Disk::of(writer_.folder()).isFull()) throwFull();
      const Attempt attempt = connect();
      if (attempt.progress.wrote) pause = kFirstPause;
      if (run_.stopped() || (isPipe_ && !attempt.failure)) break;
      if (attempt.progress.wrote || writer_.isOpen() || attempt.progress.writing) noteBreak(attempt);
      if (givesUp(attempt)) options_.archive.log({Event::Kind::GaveUpWaiting});
      if (attempt.failure) consider(*attempt.failure);
      pause = std::min(pause, attempt.unauthorized ? kLongestPauseUnauthorized : kLongestPause);
      wait(pause);
      pause *= 2;
    }
    if (writer_.isOpen()) writer_.recover(clockNow(), Cause::Stopped);
    writer_.interrupt(clockNow(), Cause::Stopped);
  }

 private:
  struct Attempt {
    Segmenter::Progress progress;
    Pace pace;
    bool warned = false;  ///< That it is behind.
    std::optional<Error> failure;
    bool silent = false;
    bool unauthorized = false;
  };

  /// A pipe cannot be connected to afresh. Its writer waits, or drops pictures by itself.
  bool givesUp(const Attempt& attempt) const {
    return !isPipe_ && attempt.pace.state() == Pace::State::Hopeless;
  }

  Attempt connect() {
    Attempt attempt;
    const auto stopped = [&] { return run_.stopped() || givesUp(attempt); };
    std::optional<videoio::Demuxer> source;
    try {
      videoio::SourceOptions reading{stopped, options_.hide.maxPixels};
      reading.patience = options_.patience;
      reading.startsSoon = true;
      reading.lags = [&](std::int64_t lag) { watchPace(attempt, lag); };
      source.emplace(options_.source, reading).join();
      hideAll(*source, attempt);
    } catch (const videoio::Unauthorized& error) {
      attempt.failure = error;
      attempt.unauthorized = true;
    } catch (const Error& error) {
      attempt.failure = error;
    }
    attempt.silent = source && source->fellSilent();
    if (attempt.progress.writing && run_.stopped() && attempt.failure) throw Error(*attempt.failure);
    return attempt;
  }

  void hideAll(videoio::Demuxer& source, Attempt& attempt) {
    CoverOptions cover = options_.cover;
    cover.behind = [&attempt] { return attempt.pace.state() != Pace::State::KeepingUp; };
    Coverage coverage(std::move(cover), run_);
    Segmenter segmenter(source, writer_, views_, options_.segment, attempt.progress);
    const Outputs outputs(segmenter, run_);
    HideOptions hide = options_.hide;
    hide.pieceLength = kPieceLength;
    hideVeiled({options_.source, source, coverage, hide, keys_, outputs});
  }

  void watchPace(Attempt& attempt, std::int64_t lag) {
    const std::int64_t now = steadyNow();
    const bool behind = attempt.pace.update(lag, now) != Pace::State::KeepingUp;
    if (behind && !attempt.warned && now >= nextWarning_) {
      options_.archive.log({Event::Kind::Behind, "", lag});
      attempt.warned = true;
      nextWarning_ = now + kBetweenWarnings;
    } else if (!behind && std::exchange(attempt.warned, false)) {
      options_.archive.log({Event::Kind::CaughtUp});
    }
  }

  void noteBreak(const Attempt& attempt) {
    const bool full = attempt.progress.writing && archive::Disk::of(writer_.folder()).isFull();
    const Cause ofCamera = givesUp(attempt) ? Cause::Behind : attempt.silent ? Cause::Silent : Cause::Lost;
    const Cause cause = full ? Cause::Full : attempt.progress.writing ? Cause::Unknown : ofCamera;
    if (writer_.isOpen() || attempt.progress.writing) {
      writer_.recover(clockNow(), cause);
    } else {
      writer_.interrupt(clockNow(), cause);
    }
    if (attempt.progress.writing && !full && attempt.failure) throw Error(*attempt.failure);
    if (full && !options_.archive.retention.deletes()) throwFull();
    told_.clear();
    recorded_ = recorded_ || attempt.progress.wrote;
  }

  /// Tells of a failure, or throws it if another attempt would fare no better.
  void consider(const Error& failure) {
    const ErrorCode code = failure.code();
    if (isPipe_ || code == ErrorCode::NoGpu || code == ErrorCode::GpuFailure ||
        (code != ErrorCode::System && !recorded_))
      throw Error(failure);
    if (std::exchange(told_, failure.what()) != failure.what())
      options_.archive.log({Event::Kind::Unreachable, told_});
  }

  [[noreturn]] void throwFull() const {
    throw FileError(writer_.folder(),
                    options_.archive.retention.deletes()
                        ? "its disk is full, and deleting its segments would not make room."
                        : "its disk is full. Make room, or let it delete its oldest segments.");
  }

  void wait(std::int64_t pause) const {
    for (const std::int64_t end = steadyNow() + pause; steadyNow() < end && !run_.stopped();)
      std::this_thread::sleep_for(std::chrono::microseconds(kFirstPause));
  }

  const RecordOptions& options_;
  SealingKeys& keys_;
  const Run run_;
  const bool isPipe_ = isPipe(options_.source);
  archive::Writer writer_;
  std::list<LiveView> views_;
  bool recorded_ = false;
  std::string told_;  ///< The last failure.
  std::int64_t nextWarning_ = 0;
};

}  // namespace

void record(const RecordOptions& options, SealingKeys& keys, const Run& run) {
  videoio::requireReadable(options.source);
  if (!videoio::isLive(options.source))
    throw FileError(options.source,
                    "is a file, and only a camera or a pipe is recorded. `encrypt` takes files.",
                    ErrorCode::BadArgument);
  if (options.segment > archive::kLongestSegment)
    throw Error(ErrorCode::BadArgument, "a segment is at most an hour long.");
  videoio::requireH264Encoder(options.hide.h264);
  for (const std::string& target : options.views) LiveView::check(target, options.archive.folder);
  // A missing model, and a passphrase, do not wait for the camera.
  const Coverage trial(options.cover, run);
  keys.next();
  run.started();
  Recorder(options, keys, run).run();
}

}  // namespace chaoscrypt::job::video

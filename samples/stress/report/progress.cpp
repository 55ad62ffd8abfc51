#include "report/progress.hpp"

#include <unistd.h>

#include <cstdio>

#include "kit/csv.hpp"
#include "kit/program.hpp"
#include "report/wording.hpp"

namespace chaoscrypt::stress {
namespace {

/// The errors come early, since a narrow terminal cuts the line's end off.
std::string lineOf(const DeviceResult& device) {
  const Moment& moment = device.moments.back();
  const Reading& now = moment.reading;
  return cv::format("%s %4.0f s  %s errors  %5.0f frames/s  %3s%%  %s C  %s/%s W  %s/%s MHz  throttle: %s",
                    device.id.c_str(), moment.seconds, std::to_string(moment.errors).c_str(),
                    moment.framesPerSecond, decimal(now.load, 0).c_str(), decimal(now.temperature, 0).c_str(),
                    decimal(now.power, 0).c_str(), decimal(now.powerLimit, 0).c_str(),
                    decimal(now.coreClock, 0).c_str(), decimal(now.memoryClock, 0).c_str(),
                    now.throttle ? listOf(*now.throttle).c_str() : "?");
}

}  // namespace

void LiveLines::show(const std::vector<DeviceResult>& devices) {
  const bool terminal = isatty(STDERR_FILENO) != 0;
  // Up to the first line, and clear from there.
  std::string text = terminal && drawn_ > 0 ? cv::format("\r\x1b[%zuA\x1b[J", drawn_) : "";
  for (const DeviceResult& device : devices) {
    if (!device.missing.empty() && warned_.insert(device.id).second)
      text += device.id + ": " + device.missing + "\n";
  }
  // A wrapped line would spoil the count, so wrapping is off for these.
  if (terminal) text += "\x1b[?7l";
  for (const DeviceResult& device : devices) text += lineOf(device) + "\n";
  if (terminal) text += "\x1b[?7h";
  std::fputs(text.c_str(), stderr);
  drawn_ = devices.size();
}

CsvLog::CsvLog(std::string path) : path_(std::move(path)), file_(path_) {
  file_ << "seconds,device,name,frames_per_second,errors,load_percent,temperature_c,power_w,power_limit_w,"
           "core_mhz,memory_mhz,throttle\n"
        << std::flush;
  requireWhole();
}

void CsvLog::append(const std::vector<DeviceResult>& devices) {
  for (const DeviceResult& device : devices) {
    const Moment& moment = device.moments.back();
    const Reading& now = moment.reading;
    std::vector<std::string> fields{decimal(moment.seconds, 2), device.id, device.name,
                                    decimal(moment.framesPerSecond, 1), std::to_string(moment.errors)};
    for (const double value :
         {now.load, now.temperature, now.power, now.powerLimit, now.coreClock, now.memoryClock}) {
      fields.push_back(decimal(value, 1, ""));
    }
    fields.push_back(now.throttle ? listOf(*now.throttle) : "");
    file_ << kit::csvLine(fields);
  }
  file_.flush();
}

void CsvLog::requireWhole() const {
  if (!file_)
    throw apps::Failure(apps::Status::InputOutput,
                        path_ + ": the log cannot be written. Check its folder and disk.");
}

}  // namespace chaoscrypt::stress

#include "detect/download/fetch.hpp"

#include <curl/curl.h>

#include <memory>

namespace chaoscrypt::detect {
namespace {

constexpr long kPatienceSeconds = 30;

struct Transfer {
  std::uint64_t most;
  const DownloadProgress& progress;
  Bytes& bytes;
};

std::size_t receive(char* data, std::size_t /*one*/, std::size_t count, void* state) {
  const Transfer& transfer = *static_cast<Transfer*>(state);
  transfer.bytes.insert(transfer.bytes.end(), data, data + count);
  return transfer.bytes.size() > transfer.most ? 0 : count;
}

int report(void* state, curl_off_t /*all*/, curl_off_t received, curl_off_t /*toSend*/, curl_off_t /*sent*/) {
  const Transfer& transfer = *static_cast<Transfer*>(state);
  return !transfer.progress || transfer.progress(received) ? 0 : 1;
}

}  // namespace

void chaoscryptFetch(const std::string& address, std::uint64_t most, const DownloadProgress& progress,
                     Bytes& bytes) {
  char detail[CURL_ERROR_SIZE] = "";
  const auto check = [&](CURLcode code) {
    if (code == CURLE_OK || bytes.size() > most) return;
    throw FileError(address, std::string("cannot be downloaded: ") +
                                 (detail[0] != 0 ? detail : curl_easy_strerror(code)) + ".");
  };
  Transfer transfer{most, progress, bytes};
  const std::unique_ptr<CURL, decltype(&curl_easy_cleanup)> curl(curl_easy_init(), curl_easy_cleanup);
  if (!curl) check(CURLE_FAILED_INIT);
  const auto set = [&](CURLoption option, auto value) { check(curl_easy_setopt(curl.get(), option, value)); };
  set(CURLOPT_ERRORBUFFER, detail);
  set(CURLOPT_URL, address.c_str());
  set(CURLOPT_PROTOCOLS_STR, "https,http,file");
  set(CURLOPT_USERAGENT, "chaoscrypt");
  set(CURLOPT_FOLLOWLOCATION, 1L);
  set(CURLOPT_MAXREDIRS, 10L);
  set(CURLOPT_FAILONERROR, 1L);
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_CONNECTTIMEOUT, kPatienceSeconds);
  set(CURLOPT_LOW_SPEED_LIMIT, 1L);
  set(CURLOPT_LOW_SPEED_TIME, kPatienceSeconds);
  set(CURLOPT_WRITEFUNCTION, receive);
  set(CURLOPT_WRITEDATA, &transfer);
  set(CURLOPT_XFERINFOFUNCTION, report);
  set(CURLOPT_XFERINFODATA, &transfer);
  set(CURLOPT_NOPROGRESS, 0L);
  check(curl_easy_perform(curl.get()));
}

}  // namespace chaoscrypt::detect

// libjpeg, with exceptions in place of its exit and longjmp.
#pragma once

#include <cstdio>
#include <functional>
#include <new>
#include <string>
// These need <cstdio> before them.
#include <jpeglib.h>
// And this needs jpeglib.h.
#include <jerror.h>

namespace chaoscrypt::imageio {

/// `State` is jpeg_compress_struct or jpeg_decompress_struct. The caller creates it.
template <class State>
struct Libjpeg : State {
  /// Given each error, for which it must throw, and each warning.
  using Judge = std::function<void(int code, bool fatal, const std::string& message)>;

  explicit Libjpeg(Judge given) : State{}, judge(std::move(given)) {
    this->err = jpeg_std_error(&errors);
    this->client_data = this;
    errors.error_exit = [](j_common_ptr state) { report(state, true); };
    errors.emit_message = [](j_common_ptr state, int level) {
      if (level < 0) report(state, false);
    };
  }
  Libjpeg(const Libjpeg&) = delete;
  Libjpeg& operator=(const Libjpeg&) = delete;
  ~Libjpeg() { jpeg_destroy(reinterpret_cast<j_common_ptr>(static_cast<State*>(this))); }

  static void report(j_common_ptr state, bool fatal) {
    const int code = state->err->msg_code;
    if (code == JERR_OUT_OF_MEMORY || code == JERR_NO_BACKING_STORE) throw std::bad_alloc();
    char message[JMSG_LENGTH_MAX];
    state->err->format_message(state, message);
    static_cast<Libjpeg*>(state->client_data)->judge(code, fatal, message);
  }

  jpeg_error_mgr errors{};
  Judge judge;
};

}  // namespace chaoscrypt::imageio

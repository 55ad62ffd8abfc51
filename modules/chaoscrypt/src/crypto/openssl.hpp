#pragma once

#include <memory>

#include "chaoscrypt/fork_barrier.hpp"

namespace chaoscrypt::crypto {

/// Throws a System error, with OpenSSL's own reason, unless `succeeded`.
void check(bool succeeded, const char* operation);

template <auto Free>
struct Deleter {
  template <class T>
  void operator()(T* object) const {
    Free(object);
  }
};

template <class T, auto Free>
using Owned = std::unique_ptr<T, Deleter<Free>>;

template <class T>
T* checked(T* object, const char* operation) {
  check(object != nullptr, operation);
  return object;
}

}  // namespace chaoscrypt::crypto

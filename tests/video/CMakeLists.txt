if(TARGET chaoscrypt_video)
  chaoscrypt_pytest(video .)
endif()

chaoscrypt_pytest(docs test_manual.py test_commands.py test_links.py)
if(COMMAND chaoscrypt_examples)
  chaoscrypt_examples(test_gpu_docs)
endif()

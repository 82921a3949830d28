"""What takes the server's place in a browser. It runs only in Pyodide, under `web/site/worker.js`.

There are two workers, as the server has two kinds of process. `page_worker.py` answers requests,
and `job_worker.py` does the slow work, so that ending it disturbs nothing else.
"""

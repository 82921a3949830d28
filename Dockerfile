# For Hugging Face Spaces, or any other host of containers. docs/hosting.md has the steps.
FROM python:3.13-slim

COPY pyproject.toml README.md /source/
COPY tokenizers /source/tokenizers
COPY viz /source/viz
RUN pip install --no-cache-dir /source

# Spaces runs a container as user 1000, who needs a home for the tokenizers that are downloaded.
RUN useradd --create-home --uid 1000 tokentrace
USER tokentrace
WORKDIR /home/tokentrace

EXPOSE 7860
CMD ["tokentrace", "--host", "0.0.0.0", "--port", "7860", "--no-browser"]

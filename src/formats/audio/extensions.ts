/** Apart from the readers, so that matching a path loads none of them. */
export const AUDIO_EXTENSIONS = {
  wav: ['wav', 'wave'],
  sphere: ['sph', 'nist', 'nwv', 'wv1'],
  au: ['au', 'snd'],
  flac: ['flac'],
  vorbis: ['ogg', 'oga'],
  opus: ['opus'],
  ulaw: ['ulaw', 'ul', 'mulaw', 'mu', 'pcmu'],
  alaw: ['alaw', 'al', 'pcma'],
  pcm: ['raw', 'pcm', 'sw', 's16', 'sln', 'sln16', 'sln48'],
  mp3: ['mp3'],
};

/** Audio that must be converted first. */
export const UNREAD_EXTENSIONS = ['gsm', 'g729', 'amr', 'm4a', 'aac', 'webm', 'wma', 'aif', 'aiff'];

export const CONVERSION_ADVICE = 'Convert it with: ffmpeg -i IN OUT.wav';
export const UNREAD_AUDIO = `This kind of audio is not read. ${CONVERSION_ADVICE}`;

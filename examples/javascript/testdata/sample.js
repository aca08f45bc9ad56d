// A queue of jobs that retries those that fail.
const defaults = {
  tries: 3,
  delay: 250,
  onError: (error, job) => console.warn(`${job.name} failed: ${error.message}`),
}

const isName = /^[a-z][\w-]*$/i

function sleep (milliseconds) {
  return new Promise(resolve => {
    setTimeout(resolve, milliseconds)
  })
}

class Queue {
  #jobs = []

  constructor ({ tries, delay, onError } = defaults) {
    Object.assign(this, { tries, delay, onError })
  }

  add (name, run, ...args) {
    if (!isName.test(name)) {
      throw new TypeError(`bad name "${name}"`)
    }
    this.#jobs.push({ name, run, args })
    return this
  }

  async * results () {
    for (const job of this.#jobs.splice(0)) {
      for (let n = 1; n <= this.tries; n++) {
        try {
          yield [job.name, await job.run(...job.args), n]
          break
        } catch (error) {
          this.onError?.(error, job)
          await sleep(this.delay * 2 ** n / 2)
        }
      }
    }
  }
}

const queue = new Queue()
for (const name of ['fetch', 'build', 'publish']) {
  queue.add(name, (first, second) => {
    switch (name) {
      case 'fetch':
        return first + second
      default:
        return first > second ? first : second
    }
  }, 1, 2)
}

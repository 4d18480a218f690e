"""What the two halves of the model say to each other, as 32-bit integers."""

# From the board: kind, a, b, c, milliseconds, microseconds. Some kinds are followed by c bytes.
POWER_ON = 0
PIN_MODE = 1  # pin, one of the modes below
PIN_LEVEL = 2  # pin, level
PWM_OUTPUT = 3  # pin, hertz, duty
SPI_OPENED = 4  # sck, mosi, hertz
I2C_OPENED = 5  # scl, sda, hertz
PAUSED = 6  # why, bytes sent since the last pause
FIFO_LEVEL = 7  # state machine; wants a REPLY
FIFO_GET = 8  # state machine; wants a REPLY
NOTE = 9  # for whoever drives the model
SPI_MODE = 10  # 0 or 3, whether the clock already rests high
FIRST_WITH_BYTES = 16
SPI_WRITE = 16
I2C_WRITE = 17  # address
PIO_STARTED = 18  # state machine, pin; the hertz and the program, as JSON
ANSWER = 19  # whether it raised; the repr of the result
BITSTREAM = 20  # pin

# To the board: kind, a, b.
RUN = 0  # microseconds until the next pause
GROUND = 1  # pin, whether its switch is closed
REPLY = 2  # value
EVALUATE = 3  # followed by b bytes of Python
FLAG = 4  # for whoever drives the model

INPUT, OUTPUT, PERIPHERAL = 0, 1, 2
TIME_UP = 0

# Added to a new Evennia game's settings by `served.py`: telnet on loopback alone, and no throttles.
TELNET_PORTS = [4721]
TELNET_INTERFACES = ["127.0.0.1"]
AMP_PORT = 4726
WEBSERVER_ENABLED = False
WEBSOCKET_CLIENT_ENABLED = False
MAX_CONNECTION_RATE = 1000
MAX_COMMAND_RATE = 1000
LOGIN_THROTTLE_LIMIT = None
CREATION_THROTTLE_LIMIT = None
PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
AUTH_PASSWORD_VALIDATORS = []

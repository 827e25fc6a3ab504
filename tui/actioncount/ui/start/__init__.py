"""The opening screen: choosing a campaign, or making one."""
